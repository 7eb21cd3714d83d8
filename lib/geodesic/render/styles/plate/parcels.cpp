#include "geodesic/render/styles/plate/parcels.h"

#include <cassert>

#include "geodesic/base/math/sobol.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

constexpr int kParcelsInRing = 4096;

double fraction(double x) { return x - static_cast<double>(static_cast<std::int64_t>(x)); }

}  // namespace

Parcels::Parcels(int count, int seed, const Annulus& disk, double spin, const Clock& clock)
    : count_(count),
      seed_(seed),
      rings_(count / kParcelsInRing + 1),
      radii_(count, disk),
      spin_(spin),
      clock_(clock) {}

Parcels::Ring Parcels::ring_at(int ring) const {
  assert(ring >= 0 && ring < rings_);
  RandomSequence random(static_cast<std::uint64_t>(seed_), static_cast<std::uint64_t>(ring));
  const std::uint64_t key = random.bits();
  return {first_of(ring), first_of(ring + 1) - first_of(ring), key, random.unit()};
}

// In a looping film, each parcel jumps back once to where it was one loop earlier. Parcels with neighbouring
// ids jump at about the same time, so those that have jumped and those that have not are each evenly spread.
// Each ring goes through this cycle with its own offset in time.
std::vector<Parcel> Parcels::below_threshold(int ring, double threshold) const {
  const auto [first, size, key, first_rank] = ring_at(ring);
  const double turns = clock_.loop > 0 ? clock_.now / clock_.loop + ring * (std::numbers::phi - 1) : 0;
  const double age = turns - std::floor(turns);
  std::vector<Parcel> parcels;
  parcels.reserve(static_cast<std::size_t>(std::min(threshold, 1.0) * size) + 1);
  for (int k = 0; k < size && k + first_rank < threshold * size; ++k) {
    const Point place = sobol_point(static_cast<std::uint32_t>(k), key);
    const double root = radii_.root_at(first + size * place.y);
    const double jump = fraction(approx_log2(k + 8.0) / 2);
    const double time = clock_.loop > 0 ? (age > jump ? age - 1 : age) * clock_.loop : clock_.now;
    const double phase = 2 * kPi * place.x + time * orbit_angular_velocity(spin_, root);
    parcels.push_back({first + k, square(root), phase, (k + first_rank) / size});
  }
  return parcels;
}

}  // namespace geodesic::internal
