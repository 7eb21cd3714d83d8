#include "geodesic/render/tracing/tracer.h"

#include <cassert>

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {
namespace {

void aim_at(std::span<const Vec3> views, RayBatch& rays) {
  assert(!views.empty() && views.size() <= kBatchSize);
  rays.count = views.size();
  for (std::size_t i = 0; i < rays.count; ++i) rays.set(i, views[i]);
  rays.pad();
}

}  // namespace

Tracer::Tracer(World world, const Annulus& plane, Isa isa, RayCounts& counts)
    : world_(std::move(world)),
      pose_(world_.camera, world_.black_hole),
      clock_(clock_of(world_)),
      isa_(isa),
      counts_(counts),
      solver_(build_solver(world_, plane, isa)) {}

Tracer::Tracer(const World& world, Isa isa, RayCounts& counts) : Tracer(world, world.annulus(), isa, counts) {
  if (!world.has_spacetime()) return;
  const double spin = world.black_hole.spin;
  const EmitterSetting setting = emitter_setting();
  if (!solver_->shades_hits()) surface_ = world.disk->surface(setting);
  const TransferSetup setup = {*world.solver, spin, world.camera->observer(spin), isa, world.disk->gains()};
  if (auto medium = world.disk->medium(setting))
    transfer_ = std::make_unique<Transfer>(std::move(medium), setup);
  if (auto medium = world.disk->polarized_medium(setting))
    polarized_transfer_ = std::make_unique<PolarizedTransfer>(std::move(medium), setup);
}

template <class Aim>
void Tracer::trace_batches(std::size_t count, const Aim& aim_batch, RayOutputs wanted,
                           const Receiver& receive) const {
  RayBatch rays;
  TracedBatch batch;
  batch.length_unit = world_.units.length_in_m();
  const bool needs_pose = !solver_->poses_camera();
  std::uint64_t failed = 0;
  if (surface_) wanted = surface_->needs(wanted);
  for (std::size_t first = 0; first < count; first += kBatchSize) {
    throw_if_cancelled();
    rays.count = std::min(kBatchSize, count - first);
    aim_batch(first, rays);
    if (needs_pose) pose_.to_observer(rays);
    solver_->trace(rays, wanted, batch);
    if (needs_pose) pose_.to_camera(rays, wanted, batch);
    if (surface_) surface_->shade(batch);
    failed += batch.failed;
    receive(first, batch);
  }
  counts_.traced += count;
  counts_.failed += failed;
}

void Tracer::trace(std::span<const Point> points, RayOutputs wanted, const Receiver& receive) const {
  const auto aim_batch = [&](std::size_t first, RayBatch& rays) {
    world_.camera->aim(points.subspan(first, rays.count), rays);
  };
  trace_batches(points.size(), aim_batch, wanted, receive);
}

void Tracer::trace(std::span<const Vec3> views, RayOutputs wanted, const Receiver& receive) const {
  const auto aim_batch = [&](std::size_t first, RayBatch& rays) {
    aim_at(views.subspan(first, rays.count), rays);
  };
  trace_batches(views.size(), aim_batch, wanted, receive);
}

void Tracer::trace_in_parallel(std::span<const Point> points, RayOutputs wanted,
                               const Receiver& receive) const {
  parallel_chunks(points.size(), 8 * kBatchSize, [&](std::size_t begin, std::size_t end) {
    trace(points.subspan(begin, end - begin), wanted,
          [&](std::size_t first, const TracedBatch& batch) { receive(begin + first, batch); });
  });
}

template <class Integrate>
void Tracer::for_each_medium_batch(std::span<const Vec3> views, const Integrate& integrate) const {
  RayBatch rays;
  std::vector<double> energies;
  for (std::size_t first = 0; first < views.size(); first += kBatchSize) {
    throw_if_cancelled();
    aim_at(views.subspan(first, std::min(kBatchSize, views.size() - first)), rays);
    pose_.to_observer(rays);
    energies.clear();
    for (std::size_t i = 0; pose_.is_moving() && i < rays.count; ++i) energies.push_back(length(rays.at(i)));
    integrate(first, rays, energies);
  }
  counts_.traced += views.size();
}

std::vector<PolarizedLight> Tracer::trace_polarized(std::span<const Vec3> views,
                                                    std::span<const double> frequencies) const {
  assert(polarized_transfer_ != nullptr && !frequencies.empty());
  const std::size_t count = frequencies.size();
  std::vector<PolarizedLight> results(views.size() * count);
  for_each_medium_batch(views, [&](std::size_t first, const RayBatch& rays,
                                   std::span<const double> energies) {
    polarized_transfer_->integrate(rays, energies, frequencies, std::span(results).subspan(first * count));
  });
  for (PolarizedLight& found : results) found.light = in_camera_basis(found.light);
  for (std::size_t first = 0; first < results.size(); first += count) {
    if (std::ranges::any_of(std::span(results).subspan(first, count), &PolarizedLight::has_failed))
      ++counts_.failed;
  }
  return results;
}

// Angles on the sky count from north through east, which is anticlockwise.
Stokes Tracer::in_camera_basis(const Stokes& light) const {
  const Vec3 up = pose_.camera_axes().up;
  return turned_towards(light, up.y, up.x);
}

template <class Light>
std::vector<MediumLight<Light>> Tracer::trace_medium(std::span<const Vec3> views, PixelWidth width,
                                                     const Tint<Light>& tint,
                                                     std::span<const Emission<Light>> embedded) const {
  assert(transfer_ != nullptr);
  std::vector<MediumLight<Light>> results(views.size());
  for_each_medium_batch(views,
                        [&](std::size_t first, const RayBatch& rays, std::span<const double> energies) {
                          transfer_->integrate(rays, energies, width, tint, std::span(results).subspan(first),
                                               {.embedded = embedded, .first_ray = first});
                        });
  counts_.failed +=
      static_cast<std::uint64_t>(std::ranges::count(results, true, &MediumLight<Light>::has_failed));
  return results;
}

template std::vector<MediumLight<double>> Tracer::trace_medium(std::span<const Vec3>, PixelWidth,
                                                               const Tint<double>&,
                                                               std::span<const Emission<double>>) const;
template std::vector<MediumLight<Rgb>> Tracer::trace_medium(std::span<const Vec3>, PixelWidth,
                                                            const Tint<Rgb>&,
                                                            std::span<const Emission<Rgb>>) const;

EmitterSetting Tracer::emitter_setting() const {
  return {world_.black_hole.spin, world_.camera->azimuth * kDegree, clock_, world_.units, isa_};
}

Transfer Tracer::transfer_through(std::unique_ptr<Medium> medium) const {
  const double spin = world_.black_hole.spin;
  return {std::move(medium), {*world_.solver, spin, world_.camera->observer(spin), isa_}};
}

std::vector<Emission<Rgb>> Tracer::trace_emission(const Transfer& transfer, std::span<const Vec3> views,
                                                  PixelWidth width, const Tint<Rgb>& tint) const {
  std::vector<Emission<Rgb>> emitted;
  std::array<MediumLight<Rgb>, kBatchSize> totals;
  for_each_medium_batch(views, [&](std::size_t first, const RayBatch& rays,
                                   std::span<const double> energies) {
    transfer.integrate<Rgb>(rays, energies, width, tint, totals, {.emitted = &emitted, .first_ray = first});
    counts_.failed += static_cast<std::uint64_t>(
        std::ranges::count(std::span(totals).first(rays.count), true, &MediumLight<Rgb>::has_failed));
  });
  return emitted;
}

Tracer Tracer::with_disk(const Disk& disk) const {
  World changed = world_;
  changed.disk = disk;
  return with_world(changed);
}

Tracer Tracer::with_view(const Camera& camera, const Annulus& plane) const {
  World changed = world_;
  changed.camera = camera;
  return {changed, plane, isa_, counts_};
}

}  // namespace geodesic::internal
