#include "geodesic/scene/conflicts.h"

#include <fmt/core.h>

#include "geodesic/render/measurement.h"
#include "geodesic/scene/systems.h"

namespace geodesic::internal {
namespace {

/// Lets an ISCO through that was typed to ten digits.
constexpr double kIscoSlack = 1e-9;
/// Nearer than this, rounding in u = 1/r would show in the results.
constexpr double kHorizonClearance = 1e-4;

std::optional<Conflict> disk_conflict(const SceneSettings& scene) {
  const auto* disk = std::get_if<ThinDisk>(&scene.world.disk);
  if (disk == nullptr) return std::nullopt;
  const double spin = scene.world.black_hole.spin;
  const double isco = isco_radius(spin);
  if (disk->inner_radius && *disk->inner_radius < isco * (1 - kIscoSlack)) {
    return Conflict{
        "disk.inner_radius",
        fmt::format("{} is inside the ISCO, {:.10g} at spin {}, where a thin disk's flux is undefined; "
                    "use \"isco\" or more",
                    *disk->inner_radius, isco, spin)};
  }
  const Annulus annulus = annulus_of(scene.world.disk, spin);
  if (annulus.exists()) return std::nullopt;
  return Conflict{"disk.outer_radius", fmt::format("{} is not beyond the inner radius, {:.10g}",
                                                   annulus.outer_radius, annulus.inner_radius)};
}

std::optional<Conflict> volume_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  const auto* gas = std::get_if<VolumeDisk>(&world.disk);
  const bool is_flow = std::holds_alternative<AnalyticFlow>(world.disk);
  const bool is_flux = std::holds_alternative<FluxStyle>(scene.style);
  if (gas == nullptr && !is_flow) return std::nullopt;
  if (shader_problem_of(world)) return Conflict{"solver.type", "only the reference solver sees a volume"};
  if (is_flow && !(is_flux && world.has_spacetime() && measures_janskys(world, scene.units)))
    return Conflict{"disk.type",
                    "a flow needs the flux style, a hole, a distant camera, units.mass and units.distance"};
  if (is_flow) return std::nullopt;
  if (std::holds_alternative<PlateStyle>(scene.style))
    return Conflict{"disk.type", "a plate needs a thin disk; set style.type to color or flux"};
  const double inner = std::max(gas->inner_radius.value_or(0), isco_radius(world.black_hole.spin));
  if (gas->inner_radius.value_or(inner) < inner * (1 - kIscoSlack))
    return Conflict{
        "disk.inner_radius",
        fmt::format("{} is inside the ISCO, {:.10g}, where gas cannot circle", *gas->inner_radius, inner)};
  if (gas->outer_radius <= inner)
    return Conflict{"disk.outer_radius",
                    fmt::format("{} is not beyond the inner radius, {:.10g}", gas->outer_radius, inner)};
  return std::nullopt;
}

std::optional<Conflict> hot_spot_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  const auto* gas = std::get_if<VolumeDisk>(&world.disk);
  const Annulus disk = annulus_of(
      gas == nullptr ? world.disk : ThinDisk{gas->inner_radius, gas->outer_radius}, world.black_hole.spin);
  for (std::size_t i = 0; const HotSpot& spot : hot_spots_of(world.disk)) {
    if (shader_problem_of(world)) return Conflict{"solver.type", "only the reference solver sees hot spots"};
    if (spot.radius < disk.inner_radius * (1 - kIscoSlack) || spot.radius > disk.outer_radius)
      return Conflict{fmt::format("disk.hot_spots.{}.radius", i),
                      fmt::format("{} is not on the disk, which runs from {:.10g} to {}", spot.radius,
                                  disk.inner_radius, disk.outer_radius)};
    ++i;
  }
  return std::nullopt;
}

/// Later than this, rounding would show in the gas's orbits.
std::optional<Conflict> clock_conflict(const SceneSettings& scene) {
  constexpr double kLatest = 1e9;
  const Clock& clock = scene.world.clock;
  if (scene.world.system || std::max(abs(clock.now), clock.loop) <= kLatest) return std::nullopt;
  return Conflict{"animation",
                  fmt::format("its start and speed take the clock past the limit of {:g} M", kLatest)};
}

std::optional<Conflict> map_conflict(const SceneSettings& scene) {
  if (!std::holds_alternative<InverseMapStyle>(scene.style)) return std::nullopt;
  if (!std::holds_alternative<ThinDisk>(scene.world.disk) ||
      !std::holds_alternative<ReferenceSolver>(scene.world.solver))
    return Conflict{"style.type", "an inverse map needs a thin disk and the reference solver"};
  if (!scene.image.channels.empty()) return Conflict{"image.channels", "a table has no data channels"};
  return std::nullopt;
}

std::optional<Conflict> finish_conflict(const SceneSettings& scene) {
  if (scene.finish.scattered_share() <= 1) return std::nullopt;
  return Conflict{"finish", "bloom, flare, streak and point_spread_share add up to more than all the light"};
}

std::optional<Conflict> camera_conflict(const SceneSettings& scene) {
  const Viewpoint* view = viewpoint_of(scene.world.camera);
  if (view == nullptr || scene.world.system) return std::nullopt;
  const double spin = scene.world.black_hole.spin;
  if (view->radius() < horizon_radius(spin) + kHorizonClearance) {
    return Conflict{"camera.distance",
                    fmt::format("{} must be at least {} outside the horizon, which is at {:.10g}",
                                view->radius(), kHorizonClearance, horizon_radius(spin))};
  }
  if (view->radius() > 1e9)
    return Conflict{"camera.distance", "past the limit of 1e9 M; use a distant camera"};
  if (const double speed = length(view->own_velocity()); speed >= 1)
    return Conflict{"camera.velocity",
                    fmt::format("its speed, {:.4g}, must be under that of light, 1", speed)};
  if (length(view->observer_velocity(spin)) < 1) return std::nullopt;
  return Conflict{
      "camera.observer",
      fmt::format("\"{}\" would take the speed of light or more at a distance of {}; move out, or "
                  "use \"zamo\" or \"falling\"",
                  view->motion, view->radius())};
}

std::optional<Conflict> image_conflict(const SceneSettings& scene) {
  const Frame frame = frame_of(scene.world.camera, scene.image.width, scene.image.height);
  if (static_cast<double>(frame.width) * frame.height <= ImageSettings::kMaxPixels) return std::nullopt;
  return Conflict{"image.width", fmt::format("{}x{} is past the limit of {:.0f} pixels", frame.width,
                                             frame.height, ImageSettings::kMaxPixels)};
}

std::optional<Conflict> lens_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  if (std::holds_alternative<ArtisticSolver>(world.solver) && viewpoint_of(world.camera) == nullptr)
    return Conflict{"solver.type", "artistic turns angles, so it needs a camera that is not distant"};
  if (!world.black_hole.present && shader_problem_of(world))
    return Conflict{"black_hole.present", "a shader's solver always has its hole"};
  if (world.has_spacetime() || world.system || scene.shows_light() ||
      std::holds_alternative<ColorStyle>(scene.style))
    return std::nullopt;
  return Conflict{"style.type", "tables and figures need a hole, and a solver other than artistic"};
}

std::optional<Conflict> reach_conflict(const World& world, const char* key, double reach) {
  const double outer_radius = annulus_of(world.disk, world.black_hole.spin).outer_radius;
  if (outer_radius <= reach) return std::nullopt;
  return Conflict{"solver.type", fmt::format("disk.outer_radius, {}, is beyond solver.{}, {}; raise that",
                                             outer_radius, key, reach)};
}

std::optional<Conflict> twin_conflict(const SceneSettings& scene) {
  const World& world = scene.world;
  const auto* twin = std::get_if<TwinSolver>(&world.solver);
  if (twin == nullptr) return std::nullopt;
  if (world.black_hole.spin != 0 || !std::holds_alternative<DistantCamera>(world.camera)) {
    return Conflict{"solver.type",
                    "twin needs spin 0 and a distant camera; marcher takes any spin, with a pinhole camera"};
  }
  if (!Pose(world.camera, world.black_hole).is_plain())
    return Conflict{"solver.type", "twin's camera is upright at φ = 0: it takes no azimuth or hole_tilt"};
  if (auto conflict = reach_conflict(world, "start_distance", twin->start_distance)) return conflict;
  return reach_conflict(world, "escape_radius", twin->escape_radius);
}

std::optional<Conflict> marcher_conflict(const SceneSettings& scene) {
  const auto* marcher = std::get_if<MarcherSolver>(&scene.world.solver);
  if (marcher == nullptr) return std::nullopt;
  const auto* camera = std::get_if<PinholeCamera>(&scene.world.camera);
  const Range distances = {MarcherSolver::kNearestCamera, MarcherSolver::kFarthestCamera};
  if (camera == nullptr || !distances.holds(camera->distance)) {
    return Conflict{"solver.type", fmt::format("marcher needs a pinhole camera, at a distance of {} to {}",
                                               distances.min, distances.max)};
  }
  if (!Pose(*camera, scene.world.black_hole).is_plain() || camera->hole_size ||
      camera->min_horizontal_fov > 0)
    return Conflict{"solver.type",
                    "marcher's camera faces the hole from φ = 0: it cannot be turned or moving"};
  return reach_conflict(scene.world, "escape_radius", marcher->escape_radius);
}

std::optional<Conflict> delay_conflict(const SceneSettings& scene) {
  if (std::holds_alternative<ReferenceSolver>(scene.world.solver) ||
      std::ranges::count(scene.image.channels, "delay") == 0)
    return std::nullopt;
  return Conflict{"image.channels", "only the reference solver gives a delay"};
}

std::optional<Conflict> table_conflict(const SceneSettings& scene) {
  const auto* table = std::get_if<TableStyle>(&scene.style);
  if (table == nullptr) return std::nullopt;
  if (scene.world.black_hole.spin != 0 || !std::holds_alternative<ReferenceSolver>(scene.world.solver)) {
    return Conflict{"style.type", "a table needs spin 0 and the reference solver"};
  }
  if (!scene.image.channels.empty()) return Conflict{"image.channels", "a table has no data channels"};
  if (table->max_b <= table->min_b)
    return Conflict{"style.max_b", fmt::format("{} is not beyond min_b, {}", table->max_b, table->min_b)};
  if (!table->is_logarithmic() || table->min_b > kCriticalB + 1e-12) return std::nullopt;
  return Conflict{"style.spacing", fmt::format("log needs a min_b above √27, {:.10g}", kCriticalB)};
}

std::optional<Conflict> source_conflict(const SceneSettings& scene) {
  constexpr std::ptrdiff_t kCardRoom = 68;
  const std::string& name = scene.units.source;
  const bool is_ascii = std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; });
  if (is_ascii && std::ssize(name) + std::ranges::count(name, '\'') <= kCardRoom) return std::nullopt;
  return Conflict{"units.source",
                  "a FITS header holds up to 68 printable ASCII characters, and ' counts as two"};
}

}  // namespace

std::optional<Conflict> find_conflict(const SceneSettings& scene) {
  for (const auto check :
       {system_conflict, clock_conflict, disk_conflict, volume_conflict, finish_conflict, camera_conflict,
        image_conflict, twin_conflict, marcher_conflict, lens_conflict, delay_conflict, table_conflict,
        source_conflict, print_conflict, sky_conflict, hot_spot_conflict, map_conflict}) {
    if (auto conflict = check(scene)) return conflict;
  }
  return std::nullopt;
}

}  // namespace geodesic::internal
