#include "geodesic/physics/emitters/hot_spots.h"

#include <cassert>

#include "geodesic/base/core/section.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/base/math/vec3.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

double gaussian(const HotSpot& spot, double squared_distance) {
  const double sigmas2 = squared_distance / square(spot.size);
  return sigmas2 < square(HotSpot::kReach) ? spot.brightness * exp(-sigmas2 / 2) : 0;
}

double glow_at(const HotSpot& spot, double spin, double radius, double azimuth, double time) {
  const double azimuth_offset =
      azimuth - spot.azimuth * kDegree - time * orbit_angular_velocity(spin, sqrt(spot.radius));
  // A chord is at least 2/π times as long as its arc, which rules out most of the orbit without computing a
  // sine.
  const double arc = azimuth_offset - 2 * kPi * round(azimuth_offset * (0.5 / kPi));
  if (radius * spot.radius * square(arc) > square(1.6 * HotSpot::kReach * spot.size)) return 0;
  const double glow = gaussian(
      spot, square(radius - spot.radius) + 4 * radius * spot.radius * square(sincos(azimuth_offset / 2).sin));
  return spot.lifetime ? glow * exp_negative(square((time - spot.peak_time) / *spot.lifetime) / 2) : glow;
}

}  // namespace

FieldTable HotSpot::fields() {
  FieldTable table = {
      field("radius", radius,
            {.unit = "M", .range = {1, 1e6}, .help = "The radius of the spot's orbit, within the disk."}),
      angle_field("azimuth", azimuth, "The spot's angle φ when the clock reads 0."),
      field("size", size,
            {.unit = "M",
             .range = {1e-3, 1e5},
             .help = "The standard deviation of the spot's Gaussian profile."}),
      field("brightness", brightness,
            {.unit = "F_max", .range = {0, 1e9}, .help = "The flux that the spot adds at its centre."}),
      field("lifetime", lifetime,
            {.unit = "M",
             .range = {1e-3, 1e9},
             .words = {"endless"},
             .help = "Makes the spot a flare, whose brightness is a Gaussian of this width in time."}),
      field("peak_time", peak_time,
            {.unit = "M", .range = {-1e7, 1e7}, .help = "The time at which a flare is brightest."})};
  return with_unused_keys(std::move(table), {{!lifetime, "the spot has no lifetime", {"peak_time"}}});
}

Field hot_spots_field(std::vector<HotSpot>& spots) {
  return items_field("hot_spots", spots, "hot_spot",
                     "A bright patch that circles with the gas and keeps its shape.", 16,
                     {.help = "Bright patches that orbit with the gas and add to its light."});
}

double hot_spot_flux(std::span<const HotSpot> spots, double spin, const Clock& clock, double radius,
                     double azimuth, double lag) {
  double sum = 0;
  for (const HotSpot& spot : spots) {
    if (abs(radius - spot.radius) >= HotSpot::kReach * spot.size) continue;
    sum += clock.blended(lag, [&](double time) { return glow_at(spot, spin, radius, azimuth, time); });
  }
  return sum;
}

double peak_hot_spot_flux(std::span<const HotSpot> spots, double from_radius, double to_radius) {
  assert(from_radius <= to_radius);
  double sum = 0;
  for (const HotSpot& spot : spots)
    sum += gaussian(spot, square(std::clamp(spot.radius, from_radius, to_radius) - spot.radius));
  return sum;
}

}  // namespace geodesic::internal
