#include "geodesic/render/brightness.h"

#include <limits>

namespace geodesic::internal {

void Brightness::read(const TracedBatch& batch, std::span<Sample> samples) const {
  for (std::size_t ray = 0; ray < batch.count; ++ray) samples[ray] = {0, batch.ends.topology[ray]};
  const Hits& hits = batch.hits;
  for (std::size_t row = 0; row < hits.count; ++row) {
    const double flux = hits.flux[row];
    samples[hits.ray[row]].value +=
        gains.of(hits.order[row]) * (blackbody ? blackbody->intensity(flux) : flux);
  }
  for (std::size_t ray = 0; batch.failed > 0 && ray < batch.count; ++ray) {
    if (batch.ends.fate_of(ray) == Fate::failed)
      samples[ray].value = std::numeric_limits<double>::quiet_NaN();
  }
}

std::vector<Sample> Brightness::at(std::span<const Point> points) const {
  std::vector<Sample> samples(points.size());
  tracer.trace(points, {}, [&](std::size_t first, const TracedBatch& batch) {
    read(batch, std::span(samples).subspan(first));
  });
  return samples;
}

}  // namespace geodesic::internal
