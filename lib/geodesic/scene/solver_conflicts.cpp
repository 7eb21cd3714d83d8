#include <fmt/core.h>

#include "geodesic/scene/conflicts.h"

namespace geodesic::internal {
namespace {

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

}  // namespace

std::optional<Conflict> solver_conflict(const SceneSettings& scene) {
  return first_conflict(scene, {twin_conflict, marcher_conflict, lens_conflict, delay_conflict});
}

}  // namespace geodesic::internal
