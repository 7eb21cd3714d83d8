#include "geodesic/render/overlay/debris_stream.h"

#include <algorithm>
#include <optional>

#include "geodesic/base/math/random.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/overlay/point_lens.h"

namespace geodesic::internal {
namespace {

constexpr int kStreamImages = 3;

/// One image of a piece of a strand. Its scales are in pixels for each unit of the system's length.
struct PieceImage {
  Point pixel;
  double radial_scale, tangential_scale;
};

class StreamLens {
 public:
  StreamLens(const Body& hole, const SystemProjection& projection)
      : projection_(projection),
        mass_(hole.mass),
        hole_(projection.from_camera(hole.position)),
        axis_(projection.is_distant() ? Vec3{0, 0, 1} : normalized(hole_)),
        lens_(projection.is_distant() ? 0 : 1 / schwarzschild_radius(std::max(length(hole_) / mass_, 0.6))) {}

  std::optional<PieceImage> image_of(Vec3 place, int order, double size) const {
    const Vec3 offset = projection_.from_camera(place) - hole_;
    const Vec3 aside = offset - dot(offset, axis_) * axis_;
    if (length(aside) == 0) return std::nullopt;
    const double angle = atan2(length(aside), -dot(offset, axis_));
    const double sweep = order == 1 ? 2 * kPi - angle : kPi * order + angle;
    // The bodies move in harmonic coordinates, whose radius is less than Schwarzschild's by the mass.
    const std::optional<PointImage> image = lens_.image_of(length(offset) / mass_ + 1, sweep, size / mass_);
    if (!image) return std::nullopt;
    const Vec3 outwards = (order == 1 ? -1 : 1) / length(aside) * aside;
    const auto [sin, cos] = sincos(projection_.is_distant() ? 0 : image->offset);
    const Vec3 view = projection_.is_distant() ? Vec3{hole_.x, hole_.y, 1} + mass_ * image->offset * outwards
                                               : cos * axis_ + sin * outwards;
    const double scale = (projection_.is_distant() ? 1 : 1 / mass_) / projection_.frame().pixel_size;
    return PieceImage{projection_.pixel_of(view), scale * image->radial_scale,
                      scale * image->tangential_scale};
  }

 private:
  /// The camera's place is in isotropic coordinates.
  static double schwarzschild_radius(double isotropic) { return isotropic * square(1 + 0.5 / isotropic); }

  const SystemProjection& projection_;
  double mass_;
  Vec3 hole_, axis_;
  PointLens lens_;
};

/// The radius and the light of the gas between two neighbouring particles.
struct StreamPiece {
  double radius;
  Rgb flux;
};

/// Stretched gas thins as a liquid would, cools and glows more for its mass. It heats up again near the hole.
StreamPiece piece_between(const Particle& from, const Particle& to, const Body& hole,
                          const StreamLook& look) {
  const Body& star = from.origin->before[1];
  const double share = from.mass / star.mass;
  const double stretch =
      std::max(length(to.position - from.position) / (2 * star.radius * share * look.system.strands), 1.0);
  const double tidal_radius = length(star.position - from.origin->before[0].position);
  const double depth = std::min(tidal_radius / length(from.position - hole.position), 3.0);
  const double drawn_out = smooth_step(1, 45, stretch);
  RandomSequence random(~static_cast<std::uint64_t>(look.system.seed),
                        static_cast<std::uint64_t>(from.strand));
  const double phase = random.between(25, 90) * from.along_strand;
  const double variation = exp(drawn_out * (random.between(-1.6, 1) + 1.1 * sincos(phase).sin));
  const double kelvin = star.temperature * linear_mix(1.0, 0.4 + 0.42 * depth, drawn_out);
  const double gain = pow(stretch, 0.35) * variation * smooth_step(1, 0.8, abs(from.along_strand)) *
                      linear_mix(1.0, 0.5 + 3.8 * square(depth), drawn_out);
  return {2.2 * star.radius / pow(stretch, 0.64),
          0.8 * kPi * square(star.radius) * share * look.overlay.star_brightness *
              look.overlay.debris_brightness * gain * look.palette(kelvin)};
}

/// Each splat reaches two pieces along the strand, so that they add up to an even line. One that the lens
/// draws out into a long arc is left out.
void add_piece(const PieceImage& from, const PieceImage& to, const StreamPiece& piece, const Frame& frame,
               std::vector<Splat>& splats) {
  const Point step = to.pixel - from.pixel;
  const double longest = 0.03 * frame.height + 2;
  if (!(length(step) < longest)) return;
  const double radius = std::clamp(piece.radius * std::min(from.radial_scale, from.tangential_scale), 1.5,
                                   0.1 * frame.height + 1.5);
  splats.push_back({from.pixel + 0.5 * step, radius, from.radial_scale * from.tangential_scale * piece.flux,
                    length(step) > 0 ? 1 / length(step) * step : Point{1, 0},
                    std::max(2.5 * length(step) / radius, 1.0)});
}

}  // namespace

std::vector<Splat> stream_splats(const std::vector<Particle>& particles, const Body& hole,
                                 const StreamLook& look, const SystemProjection& projection) {
  const StreamLens lens(hole, projection);
  std::vector<Splat> splats;
  for (std::size_t i = 1; i < particles.size(); ++i) {
    const Particle& from = particles[i - 1];
    const Particle& to = particles[i];
    if (from.strand != to.strand || from.origin != to.origin || from.swallowed_by >= 0 ||
        to.swallowed_by >= 0)
      continue;
    const StreamPiece piece = piece_between(from, to, hole, look);
    for (int order = 0; order < kStreamImages; ++order) {
      const std::optional<PieceImage> start = lens.image_of(from.position, order, piece.radius);
      const std::optional<PieceImage> end = lens.image_of(to.position, order, piece.radius);
      if (start && end) add_piece(*start, *end, piece, projection.frame(), splats);
    }
  }
  return splats;
}

}  // namespace geodesic::internal
