// Measures the brightness of each pixel in double precision, independently of any style.
#pragma once

#include "geodesic/base/core/progress.h"
#include "geodesic/physics/spacetime/units.h"
#include "geodesic/render/sampling/image_settings.h"
#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

struct Measurement {
  /// One data channel.
  struct Map {
    std::string_view name;
    std::vector<double> values;  ///< Stored row by row, from the top.
  };

  /// One Stokes parameter at one frequency, in Jy per pixel.
  struct StokesMap {
    std::size_t frequency;  ///< An index into `spectrum`.
    const StokesParameter* parameter;
    std::vector<double> values;

    /// The name of its channel in a picture, such as stokes.Q or frequency1.I.
    std::string channel_name() const;
  };

  /// The light of the whole frame at one frequency.
  struct Flux {
    double frequency;  ///< In Hz.
    Stokes janskys;
  };

  Frame frame;
  /// In Jy per pixel if `measures_janskys` holds, or else in units of F_max.
  std::vector<double> brightness;
  std::optional<double> total_flux_jy;  ///< The sum over the frame, if the brightness is in janskys.
  std::vector<Map> channels;
  /// All that was measured besides `brightness`, frequency by frequency.
  std::vector<StokesMap> further_maps = {};
  /// It begins with units.frequency, and is empty unless the brightness is in janskys.
  std::vector<Flux> spectrum = {};
};

/// Whether brightness can be given in janskys. That needs a mass and a distance, a disk with physical units,
/// and a distant camera, since only that sees the source from the given distance.
bool measures_janskys(const World& world, const PhysicalUnits& units);

/// Traces the brightness and the data channels, without the telescope's beam.
Measurement measure(const Tracer& tracer, const ImageSettings& settings, const PhysicalUnits& units,
                    Stage stage);

/// Blurs one map with the telescope's Gaussian beam, if there is one.
void apply_beam(const World& world, const Frame& frame, std::vector<double>& map);

/// Completes a measurement: applies the beam, and sums the flux of each map.
void apply_beam_and_sum_flux(const World& world, Measurement& measurement);

}  // namespace geodesic::internal
