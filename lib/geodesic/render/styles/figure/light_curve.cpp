#include "geodesic/render/styles/figure/light_curve.h"

#include <cassert>

#include "geodesic/base/core/parallel.h"
#include "geodesic/render/lens/lens_map.h"

namespace geodesic::internal {
namespace {

constexpr int kSpotRings = 24;

/// A small cell of the sky, and the gas that is seen at its centre.
struct Patch {
  double radius, azimuth, lag;
  double weight;  ///< Its area times g⁴.
};

/// Returns a mesh over the annulus that the spot sweeps, with enough spokes to resolve the spot.
LensMesh mesh_over(const LensMap& lens, const HotSpot& spot, const Annulus& disk) {
  const double inner = std::max(disk.inner_radius, spot.radius - HotSpot::kReach * spot.size);
  const double outer = std::min(disk.outer_radius, spot.radius + HotSpot::kReach * spot.size);
  LensMesh mesh = {
      lens.spoke_angles(static_cast<int>(std::clamp(40 * spot.radius / spot.size, 512.0, 8192.0))), {}};
  for (int ring = 0; ring <= kSpotRings; ++ring)
    mesh.radii.push_back(linear_mix(inner, outer, 1.0 * ring / kSpotRings));
  mesh.solve(lens);
  return mesh;
}

std::vector<Patch> patches_of(const Tracer& tracer, const HotSpot& spot, int order) {
  const LensMap lens(tracer, order);
  const LensMesh mesh = mesh_over(lens, spot, tracer.world().annulus());
  std::vector<Spoke> spokes;
  std::vector<double> areas;
  for (std::size_t ring = 0; ring < kSpotRings; ++ring) {
    for (std::size_t column = 0; column + 1 < mesh.angles.size(); ++column) {
      const auto swept = [&](std::size_t k) {
        return length(mesh.place(column, k)) * length(mesh.place(column + 1, k));
      };
      spokes.push_back(mesh.spoke_at({static_cast<double>(column) + 0.5, static_cast<double>(ring) + 0.5}));
      areas.push_back((swept(ring + 1) - swept(ring)) * (mesh.angles[column + 1] - mesh.angles[column]) / 2);
    }
  }
  std::vector<Patch> patches(spokes.size());
  tracer.trace_in_parallel(lens.locate(spokes), {.azimuth = true, .delay = true},
                           [&](std::size_t first, const TracedBatch& batch) {
                             const Hits& hits = batch.hits;
                             for (std::size_t row = 0; row < hits.count; ++row) {
                               const std::size_t i = first + hits.ray[row];
                               if (hits.order[row] == order)
                                 patches[i] = {hits.radius[row], hits.azimuth[row],
                                               tracer.clock().lag_of(hits.delay[row]),
                                               areas[i] * square(square(hits.shift[row]))};
                             }
                           });
  std::erase_if(patches, [](const Patch& patch) { return patch.weight == 0; });
  return patches;
}

}  // namespace

std::vector<Polyline> light_curves(const Tracer& tracer, const LightCurveLayer& layer) {
  const double spin = tracer.world().black_hole.spin;
  const std::span<const HotSpot> spots = tracer.world().disk->spots();
  assert(!spots.empty());
  Polyline dark;
  for (const double time : layer.times(tracer.world(), layer.samples)) dark.push_back({time, 0});
  std::vector<Polyline> curves(static_cast<std::size_t>(layer.max_order) + 1, dark);
  for (int order = 0; Polyline & curve : curves) {
    const double gain = tracer.world().disk->gains().of(order);
    for (const HotSpot& spot : spots) {
      const std::vector<Patch> patches = patches_of(tracer, spot, order);
      parallel_for(curve.size(), [&](std::size_t i) {
        for (const auto& [radius, azimuth, lag, weight] : patches)
          curve[i].y +=
              gain * weight * hot_spot_flux({&spot, 1}, spin, {.now = curve[i].x}, radius, azimuth, lag);
      });
    }
    ++order;
  }
  return curves;
}

}  // namespace geodesic::internal
