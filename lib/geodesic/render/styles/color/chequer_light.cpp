#include "geodesic/render/styles/color/chequer_light.h"

#include "geodesic/physics/emitters/chequer.h"

namespace geodesic::internal {
namespace {

constexpr double kDarkSquares = 0.42;

/// Returns the mean over `width` around x of the wave that is 1 on [0, 1) and −1 on [1, 2). Its integral is a
/// triangle wave.
double filtered_square_wave(double x, double width) {
  const auto integral = [](double t) { return abs(t - 2 * round(t / 2)); };
  const double half = max(width, 1e-6) / 2;
  return (integral(x + half) - integral(x - half)) / (2 * half);
}

/// Returns the radii and the azimuths that a footprint spans at a hit. A ray beyond an edge is ignored.
Point span_on_disk(const RaySet& set, const Footprint& footprint, std::uint32_t hit) {
  const RaySet::Ray& center = set.rays[footprint.center];
  Point squares;
  for (std::size_t side = 0; side < 2; ++side) {
    const RaySet::Ray& neighbor = set.rays[footprint.neighbors[side]];
    if (neighbor.topology != center.topology || neighbor.hit_count != center.hit_count) continue;
    const RaySet::Hit& other = set.hits[neighbor.first_hit + hit - center.first_hit];
    squares = squares + square(footprint.scales[side]) *
                            Point{square(other.radius - set.hits[hit].radius),
                                  square(wrap_angle(other.azimuth - set.hits[hit].azimuth))};
  }
  return {sqrt(squares.x), sqrt(squares.y)};
}

}  // namespace

ChequerLight::ChequerLight(const World& world)
    : pose_(world.camera, world.black_hole),
      inclination_(world.camera->inclination),
      camera_azimuth_(world.camera->azimuth * kPi / 180),
      inner_radius_(world.annulus().inner_radius),
      ring_width_(world.disk->surface_look().chequer_size),
      sector_angle_(kPi / std::ceil(world.disk->surface_look().chequer_sectors / 2.0)) {
  for (std::size_t i = 0; i < colors_.size(); ++i)
    colors_[i] = linear_of(chequer_color({i / 2 % 2 == 1, i % 2 == 1, static_cast<int>(i / 4)}));
}

bool ChequerLight::meets_top_first(Vec3 view) const {
  return inclination_ == 90 ? pose_.to_observer(view).y > 0 : inclination_ < 90;
}

Rgb ChequerLight::at(const RaySet& set, const Footprint& footprint, std::uint32_t hit) const {
  const RaySet::Hit& there = set.hits[hit];
  const Point span = span_on_disk(set, footprint, hit);
  const bool is_top = meets_top_first(set.views[footprint.center]) == (there.order % 2 == 0);
  const std::size_t near_half = 4 * static_cast<std::size_t>(std::min(there.order, 2)) + (is_top ? 2 : 0);
  const double far_share =
      (1 + filtered_square_wave((there.azimuth - camera_azimuth_) / kPi - 0.5, span.y / kPi)) / 2;
  const double lightness =
      (1 + filtered_square_wave((there.radius - inner_radius_) / ring_width_, span.x / ring_width_) *
               filtered_square_wave(there.azimuth / sector_angle_, span.y / sector_angle_)) /
      2;
  return (there.order >= 2 ? 1 : linear_mix(kDarkSquares, 1.0, lightness)) *
         linear_mix(colors_[near_half], colors_[near_half + 1], far_share);
}

}  // namespace geodesic::internal
