#include "geodesic/scene/systems.h"

#include "geodesic/base/core/frame_cache.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/physics/nbody/plunge.h"
#include "geodesic/physics/nbody/start.h"

namespace geodesic::internal {
namespace {

/// Where an event makes the bodies' centre of mass jump, this glides.
Vec3 gliding_center(const History& history, double time) {
  Vec3 center = center_of(history.bodies_at(time)).position;
  Bodies before;
  for (std::size_t i = 1; i < history.epochs.size() && history.epochs[i].times().front() <= time; ++i) {
    const double then = history.epochs[i].times().front();
    history.epochs[i - 1].bodies_at(then, before);
    const Vec3 jump = center_of(history.bodies_at(then)).position - center_of(before).position;
    center = center - smooth_step(then + history.duration / 10, then, time) * jump;
  }
  return center;
}

/// A body that has not entered yet is awaited at the centre of mass.
Vec3 target_of(const History& history, std::optional<int> follow, double time) {
  const Bodies shown = bodies_shown(history, time);
  for (const int id : {follow.value_or(-1), history.successor_of(follow.value_or(-1), time)}) {
    const auto body = std::ranges::find(shown, id, &Body::id);
    if (body != shown.end()) return body->position;
  }
  return gliding_center(history, time);
}

std::optional<Conflict> viewpoint_conflict(const World& world, const Viewpoint& view) {
  if (view.motion != Motion::zamo)
    return Conflict{"camera.observer", "a system's camera is at rest, but for its `velocity`"};
  if (view.launch != RayLaunch::observer)
    return Conflict{"camera.launch", "a system's rays start in the observer's frame"};
  if (view.hole_size) return Conflict{"camera.hole_size", "a system's camera is placed by its `distance`"};
  if (length(view.own_velocity()) >= 1)
    return Conflict{"camera.velocity", "its speed must be under that of light, 1"};
  if (hole_field_of(world).conformal_factor() < 1.99) return std::nullopt;
  return Conflict{
      "camera.distance",
      fmt::format("at {} the camera is inside a horizon, or all but; it is in the unit of the masses",
                  view.distance)};
}

}  // namespace

std::optional<Conflict> place_system(SceneSettings& scene) {
  if (scene.system.bodies.empty()) return std::nullopt;
  std::shared_ptr<const History> history = scene.world.system ? scene.world.system->history : nullptr;
  try {
    if (!history || cache_key_of(RenderStep::display, history->settings) !=
                        cache_key_of(RenderStep::display, scene.system))
      history = std::make_shared<History>(evolve(scene.system));
  } catch (const SystemError& error) {
    return Conflict{"system." + error.path, error.what()};
  }
  const double time = std::clamp(scene.world.clock.now, 0.0, history->duration);
  SystemView view = {history, time, target_of(*history, scene.system.follow, time), {}};
  for (const Body& body : bodies_shown(*history, time)) {
    if (body.is_hole()) view.holes.push_back({body.position, body.mass});
  }
  scene.world.system = std::move(view);
  return std::nullopt;
}

std::optional<Conflict> system_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  if (!world.system) return std::nullopt;
  if (world.black_hole.spin != 0 || !world.black_hole.present)
    return Conflict{"black_hole", "a system replaces it, so leave it out"};
  if (world.disk->info().has_surface || world.disk->info().has_medium)
    return Conflict{"disk.type", "a system has no disk, so it must be none"};
  if (scene.units.length != LengthUnit::mass)
    return Conflict{"units.length", "a system's lengths are in the unit of its masses"};
  if (!world.solver->info().is_exact) return Conflict{"solver.type", "a system needs the reference solver"};
  if (scene.has_dots() || !scene.style->info().shows_systems)
    return Conflict{"style.type", "a system is shown by the color or figure style"};
  if (scene.animation.loop) return Conflict{"animation.loop", "a system does not repeat"};
  auto count = static_cast<int>(schedule_of(scene.system).size());
  for (const Event& event : world.system->history->events) count = std::max(count, event.after.back().id + 1);
  if (scene.system.follow >= count)
    return Conflict{"system.follow", fmt::format("the bodies' ids run from 0 to {}", count - 1)};
  if (scene.tendex.draw == TendexSettings::Draw::lines &&
      scene.tendex.layout == TendexSettings::Layout::grid && scene.tendex.count > 24)
    return Conflict{"tendex.count", "lines through a grid are past the limit of 24 points across"};
  const Viewpoint* view = world.camera->viewpoint();
  return view == nullptr ? std::nullopt : viewpoint_conflict(world, *view);
}

}  // namespace geodesic::internal
