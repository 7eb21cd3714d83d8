#include "geodesic/base/math/lanes.h"
#include "geodesic/base/noise/octaves.h"

namespace geodesic::internal {

template <Isa kIsa>
[[gnu::flatten]] void evaluate_noise(const Noise& noise, NoiseBatch& batch) {
  using T = Simd<float, kIsa>;
  NoiseCache cache;
  for (std::size_t i = 0; i < batch.count; i += kLaneCount<T>) {
    const Triple<T> point = {loaded<T>(&batch.x[i]), loaded<T>(&batch.y[i]), loaded<T>(&batch.z[i])};
    const NoiseValue<T> result = noise_at(noise, point, loaded<T>(&batch.width[i]), &cache);
    store(result.value, &batch.value[i]);
    store(result.lost, &batch.lost[i]);
  }
}

template void evaluate_noise<kKernelIsa>(const Noise&, NoiseBatch&);

}  // namespace geodesic::internal
