#include "cases.h"
#include "geodesic/base/noise/noise.h"

namespace geodesic::internal {
namespace {

std::uint64_t hash_of_noise(const NoiseSettings& settings, Isa isa) {
  NoiseBatch batch;
  batch.count = NoiseBatch::kCapacity - 1;  // The last vector is only partly filled.
  RandomSequence random(1, 0);
  for (std::size_t i = 0; i < batch.count; ++i) {
    const Vec3 point = {random.between(-9, 9), random.between(-9, 9), random.between(-9, 9)};
    batch.set(i, point, random.between(0, 0.02));
  }
  Noise(settings, 7).evaluate(batch, isa);
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < batch.count; ++i)
    hash = hash_bits(hash ^ hash_of({batch.value[i], batch.lost[i]}));
  return hash;
}

auto evaluating(const NoiseSettings& settings) {
  return [settings](Isa isa) { return hash_of_noise(settings, isa); };
}

}  // namespace

std::vector<KernelCase> noise_cases() {
  return {
      {"plain noise", {"base/noise/noise_kernel.cpp"}, evaluating({})},
      {"ridged, warped noise", {"base/noise/noise_kernel.cpp"}, evaluating({.ridged = true, .warp = 1.5})},
      {"Spacescape's noise", {"base/noise/noise_kernel.cpp"}, evaluating({.basis = NoiseBasis::spacescape})},
      {"Spacescape's ridged, warped noise",
       {"base/noise/noise_kernel.cpp"},
       evaluating({.ridged = true, .warp = 1.5, .basis = NoiseBasis::spacescape})}};
}

}  // namespace geodesic::internal
