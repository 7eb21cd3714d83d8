// Finds where in the picture a given point of the disk is seen. A mesh of traced rays gives a first guess,
// which Newton's method refines with further rays. That step is skipped in cells where test rays have shown
// that interpolation is accurate enough. A point is identified by its radius and its phase, φ + Ω·lag, which
// is the azimuth that its gas has reached by the time its light arrives.
#pragma once

#include <cassert>

#include "geodesic/render/lens/lens_map.h"

namespace geodesic::internal {

/// The map from the disk to the picture, for one image order.
class InverseMap {
 public:
  /// Higher orders are too thin for doubles to tell their radii apart on this mesh.
  static constexpr int kHighestOrder = 3;
  static constexpr int kColumns = 256;
  static constexpr int kRings = 64;
  static constexpr std::size_t kBins = 256;  ///< The number of bins into which a turn of phase is divided.

  /// One image of a point of the disk.
  struct ImagePoint {
    Point place;
    double azimuth = 0, delay = 0, shift = 0;
    double doppler = 0;  ///< The Doppler factor 1/(1 − Ωλ), where λ is the ray's L/E.
    double area = 0;     ///< The area in the picture per unit of radius and of phase.
    bool is_found = false;
    bool is_hidden = false;  ///< Whether a nearer part of an opaque disk hides it.
  };

  /// A point of the disk, and the estimated position of its image as a fractional (column, ring) of the mesh.
  struct Guess {
    double radius, phase;
    Point index;
  };

  /// The tracer must have the reference solver and a thin disk. If `frame` is given, images outside it may be
  /// missed. If `include_travel_time` is false, the phase is simply the azimuth.
  InverseMap(const Tracer& tracer, int order, const Frame* frame, bool include_travel_time);

  /// Returns the mesh's nodes ring by ring, with kColumns + 1 in each ring.
  const std::vector<ImagePoint>& nodes() const { return nodes_; }
  /// Returns the phase of each node. It has no jumps of a whole turn between neighbours.
  const std::vector<double>& phases() const { return phases_; }
  const LensMesh& mesh() const { return mesh_; }

  /// Returns the bin of a phase, whose magnitude must be below 2⁴⁰.
  static std::size_t bin_of(double phase) {
    return static_cast<std::size_t>(static_cast<std::int64_t>(phase * (kBins / (2 * kPi)) + 0x1p46)) % kBins;
  }
  /// Returns the columns of the cells between rings `band` and `band` + 1 that may show a phase in `bin`.
  std::span<const std::uint16_t> columns_at(std::size_t band, std::size_t bin) const {
    assert(band < std::size_t{kRings} && bin < kBins);
    return cells_[band * kBins + bin];
  }

  /// Calls `visit` with a guess for each image of a point. Only a spinning hole can give more than one.
  template <class Visit>
  void each_image(double radius, double phase, const Visit& visit) const;

  /// Refines the guesses on the calling thread. `tracer` must have the world that the map was made for. If
  /// the map has a frame, the shift, Doppler factor and area may be those of a nearby node.
  std::vector<ImagePoint> find(const Tracer& tracer, std::vector<Guess> guesses) const;

  /// These two are quick estimates from the nodes around a guess: its place, and how far that moves in the
  /// picture for each radian of phase.
  Point rough_place(const Guess& guess) const;
  double length_per_phase(const Guess& guess) const;

  /// Interpolates bilinearly at a fractional (column, ring), between the values that `value_of` gives for the
  /// indices of nodes.
  template <class ValueOf>
  static auto between_nodes(Point index, const ValueOf& value_of) {
    const Point corner = {std::floor(std::min(index.x, kColumns - 1.0)),
                          std::floor(std::clamp(index.y, 0.0, kRings - 1.0))};
    const auto inner = static_cast<std::size_t>(corner.y * (kColumns + 1) + corner.x);
    const std::size_t outer = inner + kColumns + 1;
    const Point share = index - corner;
    return linear_mix(linear_mix(value_of(inner), value_of(inner + 1), share.x),
                      linear_mix(value_of(outer), value_of(outer + 1), share.x), share.y);
  }

 private:
  /// The interpolated values of the mesh at one position, and their derivatives along columns and rings.
  struct Local {
    double angle, angle_slope, distance, distance_slope, phase, delay;
    Point phase_slope;
  };

  Local local_at(Point index) const;
  Tracer chart_tracer(const Tracer& tracer) const;
  std::vector<ImagePoint> trace(const Tracer& chart, std::span<const Point> points,
                                std::span<double> radii) const;
  double phase_of(const ImagePoint& image_point, double radius) const;
  void project_to_picture(const Tracer& tracer, const Local& local, double radius,
                          ImagePoint& image_point) const;
  void unwrap_phases();
  void test_interpolation(const Tracer& chart, std::size_t band);
  std::optional<ImagePoint> interpolated(const Tracer& tracer, Guess& guess) const;
  void bin_cells(const Frame* frame);

  int order_;
  double spin_;
  Annulus disk_;
  Clock clock_;
  std::optional<Frame> frame_;
  LensMesh mesh_;
  std::vector<ImagePoint> nodes_;
  std::vector<double> phases_, distances_, delays_;
  std::vector<std::uint8_t> is_trusted_;
  std::vector<std::vector<std::uint16_t>> cells_;
};

template <class Visit>
void InverseMap::each_image(double radius, double phase, const Visit& visit) const {
  const double ring = mesh_.ring_of(radius);
  const auto band = static_cast<std::size_t>(min(max(ring, 0.0), kRings - 1.0));
  const double outwards = ring - static_cast<double>(band);
  const double* inner = &phases_[band * (kColumns + 1)];
  const double* outer = inner + kColumns + 1;
  for (const std::size_t column : columns_at(band, bin_of(phase))) {
    const double from = linear_mix(inner[column], outer[column], outwards);
    const double to = linear_mix(inner[column + 1], outer[column + 1], outwards);
    const double sought = phase + 2 * kPi * round(((from + to) / 2 - phase) / (2 * kPi));
    if ((from <= sought) != (to <= sought))
      visit(Guess{radius, phase, {static_cast<double>(column) + (sought - from) / (to - from), ring}});
  }
}

}  // namespace geodesic::internal
