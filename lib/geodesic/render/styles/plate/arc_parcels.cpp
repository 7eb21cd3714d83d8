#include "geodesic/render/styles/plate/arc_parcels.h"

#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

/// The ring repeats its pattern this many times, so that a loop can end after a whole number of sectors.
constexpr int kSectors = 16;
/// A dot grows to its full size while the number of dots in a sector rises by this fraction.
constexpr double kGrowthRamp = 0.08;

double fractional_part(double x) { return x - std::floor(x); }

}  // namespace

// The flux of Page and Thorne (1974) peaks near 1.6 times the ISCO, at any spin.
double arc_orbit_radius(const Annulus& disk, double spin, const Clock& clock) {
  const double inner = 0.99 * disk.inner_radius + 0.01 * min(disk.outer_radius, 2 * disk.inner_radius);
  const double outer = (disk.inner_radius + disk.outer_radius) / 2;
  const double radius = std::clamp(1.6 * isco_radius(spin), inner, outer);
  if (clock.loop == 0) return radius;
  const double sector = 2 * kPi / kSectors;
  const double sectors = max(round(clock.loop * orbit_angular_velocity(spin, sqrt(radius)) / sector), 1.0);
  // This inverts Ω = 1/(r^1.5 + a).
  const double closing = pow(max(clock.loop / (sectors * sector) - spin, 1.0), 2.0 / 3);
  return abs(closing / radius - 1) < 0.3 ? std::clamp(closing, inner, outer) : radius;
}

std::vector<ChosenParcel> arc_parcels(const PlateLayout& layout, const Tracer& tracer,
                                      const OrderImage& image, const Arc& arc) {
  const double spin = tracer.world().black_hole.spin;
  const Clock& clock = tracer.clock();
  const double radius = arc_orbit_radius(tracer.world().annulus(), spin, clock);
  const double time = clock.loop > 0 ? fractional_part(clock.now / clock.loop) * clock.loop : clock.now;
  const double turned = time * orbit_angular_velocity(spin, sqrt(radius));
  std::vector<ChosenParcel> chosen;
  for (int index = 0; index < kArcParcels; ++index) {
    const int rank = index / kSectors;
    const double phase =
        turned + 2 * kPi * (index % kSectors + fractional_part(rank * std::numbers::phi)) / kSectors;
    image.map.each_image(radius, phase, [&](const InverseMap::Guess& guess) {
      const double wanted = arc.dots_per_length_at(image.map.rough_place(guess)) *
                            image.map.length_per_phase(guess) * 2 * kPi / kSectors;
      const double growth = (wanted / (rank + 0.5) - 1) / kGrowthRamp;
      if (growth > 0) chosen.push_back({guess, layout.style.parcels + index, sqrt(min(growth, 1.0))});
    });
  }
  return chosen;
}

}  // namespace geodesic::internal
