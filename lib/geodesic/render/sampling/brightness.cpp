#include "geodesic/render/sampling/brightness.h"

#include <cassert>
#include <limits>

namespace geodesic::internal {
namespace {

std::vector<Sample> through_volume(const Brightness& brightness, std::span<const Point> points) {
  const Tracer& tracer = brightness.tracer;
  std::vector<Vec3> views(points.size());
  std::ranges::transform(points, views.begin(), [&](Point p) { return tracer.world().camera->direction(p); });
  std::vector<Sample> samples(points.size());
  if (tracer.has_polarized_medium()) {
    std::ranges::transform(tracer.trace_polarized(views, {&tracer.world().units.frequency, 1}),
                           samples.begin(), [](const PolarizedLight& gas) {
                             return Sample{gas.light.i, 0};
                           });
    return samples;
  }
  const Tint<double> tint = [medium = tracer.medium()](double shift, double radius) {
    return medium->observed_brightness(shift, radius);
  };
  std::ranges::transform(tracer.trace_medium(views, brightness.pixel_size, tint), samples.begin(),
                         [](const MediumLight<double>& gas) {
                           return Sample{gas.light, 0};
                         });
  return samples;
}

}  // namespace

void Brightness::read(const TracedBatch& batch, std::span<Sample> samples) const {
  assert(samples.size() >= batch.count);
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
  if (tracer.has_medium()) return through_volume(*this, points);
  std::vector<Sample> samples(points.size());
  tracer.trace(points, {}, [&](std::size_t first, const TracedBatch& batch) {
    read(batch, std::span(samples).subspan(first));
  });
  return samples;
}

}  // namespace geodesic::internal
