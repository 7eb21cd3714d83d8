#include "geodesic/render/tracer.h"

#include "geodesic/core/parallel.h"
#include "geodesic/disk/shading.h"

namespace geodesic::internal {
namespace {

std::unique_ptr<Solver> build_solver(const World& world, Isa isa) {
  const double spin = world.black_hole.spin;
  const TraceSetting setting = {spin, observer_of(world.camera, spin), annulus_of(world.disk, spin)};
  return std::visit([&](const auto& kind) { return kind.build(setting, isa); }, world.solver);
}

}  // namespace

Tracer::Tracer(const World& world, Isa isa, RayCounts& counts)
    : world_(world),
      isa_(isa),
      counts_(counts),
      emission_(world.black_hole.spin),
      solver_(build_solver(world, isa)) {}

void Tracer::trace(std::span<const Point> points, Wanted wanted, const Receiver& receive) const {
  RayBatch rays;
  TracedBatch batch;
  std::uint64_t failed = 0;
  for (std::size_t first = 0; first < points.size(); first += kBatchSize) {
    aim(world_.camera, points.subspan(first, std::min(kBatchSize, points.size() - first)), rays);
    solver_->trace(rays, wanted, batch);
    with_isa(isa_, [&]<Isa kIsa>() { shade_hits<kIsa>(emission_, batch); });
    failed += batch.failed;
    receive(first, batch);
  }
  counts_.traced += points.size();
  counts_.failed += failed;
}

void Tracer::trace_in_parallel(std::span<const Point> points, Wanted wanted, const Receiver& receive) const {
  parallel_chunks(points.size(), 8 * kBatchSize, [&](std::size_t begin, std::size_t end) {
    trace(points.subspan(begin, end - begin), wanted,
          [&](std::size_t first, const TracedBatch& batch) { receive(begin + first, batch); });
  });
}

Tracer Tracer::with_disk(const Disk& disk) const {
  World changed = world_;
  changed.disk = disk;
  return {changed, isa_, counts_};
}

}  // namespace geodesic::internal
