#include "geodesic/scene/conflicts.h"

#include <fmt/core.h>

#include "geodesic/render/camera/pose.h"
#include "geodesic/render/styles/flux/measurement.h"
#include "geodesic/scene/dump_series.h"
#include "geodesic/scene/systems.h"

namespace geodesic::internal {
namespace {

/// Figures, tables and moving dots take the gas to be on circular orbits, and map them to the picture.
bool shows_orbits(const SceneSettings& scene) {
  const StyleInfo style = scene.style->info();
  return !style.is_camera_view || (style.draws_dots && scene.style->follows_clock(scene));
}

/// Limits the clock to times at which rounding does not yet show in the orbits of the gas.
std::optional<Conflict> clock_conflict(const SceneSettings& scene) {
  constexpr double kLatest = 1e9;
  const Clock& clock = scene.world.clock;
  if (scene.world.system || std::max(abs(clock.now), clock.loop) <= kLatest) return std::nullopt;
  return Conflict{"animation",
                  fmt::format("its start and speed take the clock past the limit of {:g} M", kLatest)};
}

std::optional<Conflict> post_processing_conflict(const SceneSettings& scene) {
  if (scene.post.scattered_share() <= 1) return std::nullopt;
  return Conflict{"finish", "bloom, flare, streak and point_spread_share add up to more than all the light"};
}

std::optional<Conflict> aim_conflict(const SceneSettings& scene) {
  const Viewpoint* view = scene.world.camera->viewpoint();
  if (view == nullptr || view->placement.aim(facing_axes(*view), view->radius())) return std::nullopt;
  Placement upright = view->placement;
  upright.up.clear();
  if (upright.aim(facing_axes(*view), view->radius()))
    return Conflict{"camera.up", "it is parallel to the line of sight, so it gives the picture no top"};
  return Conflict{"camera.look_at", "the camera is at this very point"};
}

/// Only the reference solver knows ingoing coordinates, and polarised transfer, figures, tables and moving
/// dots do not use them.
std::optional<Conflict> ingoing_conflict(const SceneSettings& scene, const char* place) {
  const World& world = scene.world;
  const Viewpoint& view = *world.camera->viewpoint();
  const double inner_horizon = inner_horizon_radius(world.black_hole.spin);
  if (view.radius() < inner_horizon + Viewpoint::kHorizonClearance) {
    return Conflict{place,
                    fmt::format("{} must be at least {} outside the inner horizon, which is at {:.10g}",
                                view.radius(), Viewpoint::kHorizonClearance, inner_horizon)};
  }
  const auto refused = [](const char* key, const char* what) {
    return Conflict{
        key,
        fmt::format("a camera in ingoing coordinates, which falls freely or reaches the horizon, {}", what)};
  };
  if (!world.solver->info().is_exact) return refused("solver.type", "needs the reference solver");
  if (view.launch == RayLaunch::coordinate) return refused("camera.launch", R"(needs "observer")");
  if (world.disk->info().has_polarized_medium) return refused("disk.type", "cannot see polarised gas");
  if (shows_orbits(scene)) return refused("style.type", "cannot draw figures, tables or the moving plate");
  return std::nullopt;
}

std::optional<Conflict> horizon_conflict(const SceneSettings& scene, const char* place) {
  const Viewpoint& view = *scene.world.camera->viewpoint();
  const double spin = scene.world.black_hole.spin;
  if (view.has_ingoing_coordinates(spin)) return ingoing_conflict(scene, place);
  if (!view.reaches_horizon(spin)) return std::nullopt;
  return Conflict{
      place, fmt::format("{} must be at least {} outside the horizon, which is at {:.10g}; to go in, set {}",
                         view.radius(), Viewpoint::kHorizonClearance, horizon_radius(spin),
                         view.motion == Motion::falling ? R"(camera.coordinates to "ingoing")"
                                                        : R"(camera.observer to "falling")")};
}

std::optional<Conflict> camera_conflict(const SceneSettings& scene) {
  const Viewpoint* view = scene.world.camera->viewpoint();
  if (view == nullptr || scene.world.system) return std::nullopt;
  const double spin = scene.world.black_hole.spin;
  const char* place = view->placement.position.empty() ? "camera.distance" : "camera.position";
  if (auto conflict = horizon_conflict(scene, place)) return conflict;
  if (view->radius() > 1e9) return Conflict{place, "past the limit of 1e9 M; use a distant camera"};
  if (view->launch == RayLaunch::coordinate &&
      !CoordinateLaunch(spin, view->radius(), sincos_degrees(view->inclination)).is_outside_ergosphere()) {
    return Conflict{
        "camera.launch",
        R"(the camera is inside the ergosphere, where light cannot move in every coordinate direction; move out, or use "observer")"};
  }
  if (const double speed = length(view->own_velocity()); speed >= 1)
    return Conflict{"camera.velocity",
                    fmt::format("its speed, {:.4g}, must be under that of light, 1", speed)};
  if (length(view->observer_velocity(spin)) < 1) return std::nullopt;
  return Conflict{
      "camera.observer",
      fmt::format("\"{}\" would take the speed of light or more at a distance of {}; move out, or "
                  "use \"zamo\" or \"falling\"",
                  name_of(view->motion), view->radius())};
}

std::optional<Conflict> image_conflict(const SceneSettings& scene) {
  const Frame frame = scene.world.camera->frame(scene.image.width, scene.image.height);
  if (static_cast<double>(frame.width) * frame.height <= ImageSettings::kMaxPixels) return std::nullopt;
  return Conflict{"image.width", fmt::format("{}x{} is past the limit of {:.0f} pixels", frame.width,
                                             frame.height, ImageSettings::kMaxPixels)};
}

std::optional<Conflict> source_conflict(const SceneSettings& scene) {
  constexpr std::ptrdiff_t kFitsValueLength = 68;
  const std::string& name = scene.units.source;
  const bool is_ascii = std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; });
  if (is_ascii && std::ssize(name) + std::ranges::count(name, '\'') <= kFitsValueLength) return std::nullopt;
  return Conflict{"units.source",
                  "a FITS header holds up to 68 printable ASCII characters, and ' counts as two"};
}

std::optional<Conflict> disk_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  const DiskInfo disk = world.disk->info();
  if (auto conflict = within("disk", world.disk->conflict(world.black_hole.spin))) return conflict;
  const bool is_approximate = world.solver->info().follows_geodesics && !world.solver->info().is_exact;
  if (is_approximate && disk.has_medium)
    return Conflict{"solver.type", "only the reference solver sees a volume"};
  if (is_approximate && !world.disk->spots().empty())
    return Conflict{"solver.type", "only the reference solver sees hot spots"};
  if (is_approximate && world.disk->has_plunging_gas(world.black_hole.spin))
    return Conflict{"solver.type", "only the reference solver sees gas inside the ISCO"};
  if (is_approximate && world.disk->atmosphere().scatters())
    return Conflict{"solver.type", "only the reference solver sees a scattering atmosphere"};
  return std::nullopt;
}

std::optional<Conflict> jet_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  if (!scene.jet->exists() || !world.has_spacetime() || !scene.style->info().shows_sky) return std::nullopt;
  if (!world.solver->info().is_exact) return Conflict{"solver.type", "only the reference solver sees a jet"};
  if (world.disk->info().has_polarized_medium)
    return Conflict{"jet.type", "a jet cannot be shown with gas in false colour"};
  return within("jet", scene.jet->conflict());
}

/// Checks that a disk with physical units is shown by a style that can use them.
std::optional<Conflict> radiometry_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  const DiskInfo disk = world.disk->info();
  const StyleInfo style = scene.style->info();
  if (disk.radiometry != Radiometry::specific_intensity) return std::nullopt;
  if (world.has_spacetime() && style.shows_specific_intensity && measures_janskys(world, scene.units))
    return std::nullopt;
  if (world.has_spacetime() && style.shows_false_color && disk.has_polarized_medium && scene.units.mass) {
    const MassUnit* unit = world.disk->mass_unit();
    if (unit == nullptr || !unit->total_flux || scene.units.distance) return std::nullopt;
    return Conflict{"disk.total_flux", "a flux in janskys needs units.distance"};
  }
  return Conflict{
      "disk.type",
      fmt::format(
          "a {} needs the flux or figure style, a hole, a distant camera, units.mass and units.distance{}",
          world.disk.type(), disk.has_polarized_medium ? "; or the color style, a hole and units.mass" : "")};
}

std::optional<Conflict> spectrum_conflict(const SceneSettings& scene) {
  if (!scene.image.has_further_maps() || !scene.style->info().shows_flux ||
      measures_janskys(scene.world, scene.units))
    return std::nullopt;
  return Conflict{scene.image.stokes ? "image.stokes" : "image.frequencies",
                  "it is measured in janskys, which needs a distant camera, units.mass, units.distance and a "
                  "disk other than a volume"};
}

std::optional<Conflict> plunging_conflict(const SceneSettings& scene) {
  if (!shows_orbits(scene) || !scene.world.disk->has_plunging_gas(scene.world.black_hole.spin))
    return std::nullopt;
  return Conflict{"disk.plunging", "figures, tables and the moving plate cannot show gas inside the ISCO"};
}

/// Messages give lengths as the settings hold them, which is in M.
Conflict with_unit_hint(Conflict conflict, const PhysicalUnits& units) {
  const auto ends_path = [&](const char* key) { return conflict.path.ends_with(key); };
  const bool gives_lengths =
      std::ranges::any_of(std::array{"radius", "distance", "position", "observer", "solver.type"},
                          ends_path) &&
      conflict.cause.find_first_of("123456789") != std::string::npos;
  if (gives_lengths && units.length != LengthUnit::mass)
    conflict.cause += " (these lengths are in M; halve them for rs)";
  return conflict;
}

SolverDemands demands_of(const World& world) {
  const Viewpoint* view = world.camera->viewpoint();
  const bool is_at_rest =
      view == nullptr ||
      (view->own_velocity() == Vec3() && (view->motion == Motion::zamo || view->motion == Motion::at_rest));
  return {world.black_hole,
          world.annulus(),
          view == nullptr ? std::nullopt : std::optional(view->radius()),
          world.camera->info().is_planar,
          has_plain_camera(world),
          is_at_rest};
}

std::optional<Conflict> solver_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  if (world.system) return std::nullopt;
  if (auto conflict = world.solver->conflict(demands_of(world))) return conflict;
  if (!world.black_hole.present && shader_problem_of(world))
    return Conflict{"black_hole.present", "a shader's solver always has its hole"};
  if (!world.has_spacetime() && !scene.style->info().is_camera_view)
    return Conflict{"style.type", "tables and figures need a hole, and a solver other than artistic"};
  if (world.solver->info().is_exact || std::ranges::count(scene.image.channels, "delay") == 0)
    return std::nullopt;
  return Conflict{"image.channels", "only the reference solver gives a delay"};
}

}  // namespace

std::optional<Conflict> find_conflict(const SceneSettings& scene) {
  for (const auto check :
       {system_conflict, clock_conflict, dump_spin_conflict, disk_conflict, jet_conflict, radiometry_conflict,
        spectrum_conflict, plunging_conflict, post_processing_conflict, camera_conflict, aim_conflict,
        image_conflict, solver_conflict, source_conflict, print_conflict}) {
    if (auto conflict = check(scene)) return with_unit_hint(*conflict, scene.units);
  }
  return scene.style->conflict(scene);
}

}  // namespace geodesic::internal
