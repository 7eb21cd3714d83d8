#include "geodesic/render/motion/lens_snapshot.h"

#include <algorithm>

#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/render/styles/color/projection.h"

namespace geodesic::internal {
namespace {

/// A crossing of the equatorial plane, and the time at which light left the gas there.
struct GasCrossing {
  int order;
  double time, radius, azimuth;

  Vec3 place(double turn) const {
    const auto [sin, cos] = sincos(azimuth + turn);
    return {log(radius), cos, sin};
  }
};

Annulus tracked_gas_of(const World& world, TrackedThing thing) {
  if (thing != TrackedThing::gas_or_sky || !world.has_spacetime()) return {};
  return world.disk->outline(world.black_hole.spin);
}

/// Its plane is transparent and wider than the gas, so that a search may stray past the gas's edges.
Tracer tracer_for_tracking(World world, TrackedThing thing, Annulus gas, Isa isa, RayCounts& counts) {
  world.disk = NoDisk();
  if (thing == TrackedThing::unlensed_sky) world.black_hole.present = false;
  if (gas.exists() && world.solver->info().is_exact)
    gas = {(gas.inner_radius + horizon_radius(world.black_hole.spin)) / 2, 2 * gas.outer_radius, false};
  return Tracer(world, isa, counts).with_view(world.camera, gas);
}

}  // namespace

LensSnapshot::LensSnapshot(const SceneSettings& scene, TrackedThing thing, Isa isa, RayCounts& counts)
    : gas_(tracked_gas_of(scene.world, thing)),
      tracer_(tracer_for_tracking(scene.world, thing, gas_, isa, counts)),
      sky_(sky_axes(scene.world, scene.sky)),
      frame_(scene.frame()),
      gas_moves_(scene.world.disk->info().changes_with_time ||
                 scene.world.disk->surface_look().has_pattern() ||
                 (scene.style->info().draws_dots && scene.follows_clock())) {}

template <class OnSky, class OnGas>
void LensSnapshot::trace(std::span<const Vec3> views, RayOutputs wanted, const OnSky& on_sky,
                         const OnGas& on_gas) const {
  const Clock& clock = tracer_.clock();
  wanted.delay = wanted.azimuth && gas_moves_ && clock.travel_time;
  tracer_.trace(views, wanted, [&](std::size_t first, const TracedBatch& batch) {
    for (std::size_t ray = 0; wanted.sky_direction && ray < batch.count; ++ray) {
      if (batch.ends.fate_of(ray) == Fate::sky) on_sky(first + ray, sky_.to_inner(batch.ends.sky(ray)));
    }
    const Hits& hits = batch.hits;
    for (std::size_t row = wanted.azimuth ? hits.count : 0; row-- > 0;) {
      const double time = gas_moves_ ? clock.now - (wanted.delay ? clock.lag_of(hits.delay[row]) : 0) : 0;
      on_gas(first + hits.ray[row], GasCrossing{hits.order[row], time, hits.radius[row], hits.azimuth[row]});
    }
  });
}

std::vector<std::optional<Sighting>> LensSnapshot::first_sightings(std::span<const Vec3> views) const {
  std::vector<std::optional<Sighting>> found(views.size());
  trace(
      views, {.azimuth = gas_.exists(), .sky_direction = true},
      [&](std::size_t ray, Vec3 direction) { found[ray] = Sighting{.place = direction}; },
      [&](std::size_t ray, const GasCrossing& gas) {
        if (gas.radius >= gas_.inner_radius && gas.radius <= gas_.outer_radius)
          found[ray] = Sighting{gas.order, gas.time, gas.place(0)};
      });
  return found;
}

std::vector<std::optional<Vec3>> LensSnapshot::places_like(std::span<const Vec3> views,
                                                           std::span<const Sighting> targets) const {
  assert(views.size() == targets.size());
  const auto sky_count = std::ranges::count(targets, Sighting::kSky, &Sighting::order);
  const double loop = tracer_.clock().loop;
  std::vector<std::optional<Vec3>> places(views.size());
  trace(
      views, {.azimuth = sky_count<std::ssize(targets), .sky_direction = sky_count> 0},
      [&](std::size_t ray, Vec3 direction) {
        if (targets[ray].order == Sighting::kSky) places[ray] = direction;
      },
      [&](std::size_t ray, const GasCrossing& gas) {
        if (targets[ray].order != gas.order) return;
        double elapsed = gas.time - targets[ray].time;
        // The clock of a loop jumps back after its last frame.
        if (loop > 0) elapsed -= loop * round(elapsed / loop);
        places[ray] =
            gas.place(-elapsed * orbit_angular_velocity(tracer_.world().black_hole.spin, sqrt(gas.radius)));
      });
  return places;
}

std::optional<Vec3> LensSnapshot::standard_view(Vec3 view) const {
  if (!tracer_.world().camera->info().is_planar) return normalized(view);
  if (!(view.z > 0) || !(length(view) < kMaxPlaneCoordinate * view.z)) return std::nullopt;
  return Vec3{view.x / view.z, view.y / view.z, 1};
}

std::array<Vec3, 2> LensSnapshot::pixel_steps(Vec3 view) const {
  const Axes axes = tracer_.world().camera->info().is_planar ? Axes() : axes_facing(view);
  return {frame_.pixel_size * axes.right, frame_.pixel_size * axes.up};
}

}  // namespace geodesic::internal
