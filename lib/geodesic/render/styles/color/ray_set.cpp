#include "geodesic/render/styles/color/ray_set.h"

#include "geodesic/render/styles/color/sky_mesh.h"

namespace geodesic::internal {
namespace {

void add_hits(const TracedBatch& batch, const Lens& lens, std::span<RaySet::Ray> rays,
              std::vector<RaySet::Hit>& all) {
  const Hits& hits = batch.hits;
  for (std::size_t row = 0; row < hits.count; ++row) ++rays[hits.ray[row]].hit_count;
  auto next = static_cast<std::uint32_t>(all.size());
  for (RaySet::Ray& ray : rays) {
    ray.first_hit = next;
    next += std::exchange(ray.hit_count, 0);
  }
  all.resize(next);
  for (std::size_t row = 0; row < hits.count; ++row) {
    RaySet::Ray& ray = rays[hits.ray[row]];
    all[ray.first_hit + ray.hit_count++] = {
        hits.radius[row],
        lens.wanted.azimuth ? hits.azimuth[row] : 0,
        lens.wanted.delay ? lens.tracer.clock().lag_of(hits.delay[row]) : 0,
        hits.shift[row],
        hits.flux[row],
        hits.order[row]};
  }
}

RaySet traced_exactly(const Lens& lens, std::span<const Vec3> views, RayOutputs wanted) {
  RaySet set = {views, std::vector<RaySet::Ray>(views.size()), {}};
  lens.tracer.trace(views, wanted, [&](std::size_t first, const TracedBatch& batch) {
    const RayEnds& ends = batch.ends;
    const std::span<RaySet::Ray> rays = std::span(set.rays).subspan(first, batch.count);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      rays[i].fate = ends.fate_of(i);
      rays[i].shift = 1 / ends.energy[i];
      rays[i].topology = ends.topology[i];
      if (wanted.sky_direction && rays[i].fate == Fate::sky) rays[i].sky = lens.sky.to_inner(ends.sky(i));
    }
    if (batch.hits.count > 0) add_hits(batch, lens, rays, set.hits);
  });
  return set;
}

}  // namespace

// Where a ray meets a disk is quick to trace, so only its direction on the sky is left to the mesh.
RaySet Lens::trace(std::span<const Vec3> views, std::size_t stencil) const {
  if (!interpolates()) return traced_exactly(*this, views, wanted);
  const bool has_disk = tracer.world().has_spacetime() && tracer.world().annulus().exists();
  RaySet set = has_disk
                   ? traced_exactly(*this, views, {.azimuth = wanted.azimuth, .delay = wanted.delay})
                   : RaySet{views, std::vector(views.size(), RaySet::Ray{{}, 0, 0, Fate::sky, 0, 0}), {}};
  const std::vector<std::uint32_t> missed =
      mesh->interpolate(set, stencil, has_disk ? SkyMesh::Results::direction : SkyMesh::Results::all);
  std::vector<Vec3> missed_views(missed.size());
  std::ranges::transform(missed, missed_views.begin(), [&](std::uint32_t i) { return views[i]; });
  const RaySet exact = mesh->exact_lens().trace(missed_views);
  for (std::size_t i = 0; i < missed.size(); ++i) {
    RaySet::Ray& ray = set.rays[missed[i]];
    if (!has_disk) ray = exact.rays[i];
    ray.sky = exact.rays[i].sky;
    ray.fate = exact.rays[i].fate;
  }
  return set;
}

}  // namespace geodesic::internal
