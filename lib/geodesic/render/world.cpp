#include "geodesic/render/world.h"

namespace geodesic::internal {
namespace {

TraceSetting setting_of(const World& world) {
  const double spin = world.black_hole.spin;
  return {spin, observer_of(world.camera, spin), annulus_of(world.disk, spin)};
}

}  // namespace

Clock clock_of(const World& world) {
  Clock clock = world.clock;
  if (!std::holds_alternative<ReferenceSolver>(world.solver)) clock.travel_time = false;
  if (const Viewpoint* view = viewpoint_of(world.camera))
    clock.camera_delay = view->radius() + 2 * log(view->radius());
  return clock;
}

std::unique_ptr<Solver> build_solver(const World& world, Isa isa) {
  if (!world.black_hole.present) return build_flat_solver(observer_of(world.camera, world.black_hole.spin));
  return std::visit([&](const auto& kind) { return kind.build(setting_of(world), isa); }, world.solver);
}

std::optional<ShaderProblem> shader_problem_of(const World& world) {
  if (const auto* twin = std::get_if<TwinSolver>(&world.solver)) return twin->problem(setting_of(world));
  if (const auto* marcher = std::get_if<MarcherSolver>(&world.solver))
    return marcher->problem(setting_of(world));
  return std::nullopt;
}

Frame frame_of(const World& world, int width, int height) {
  const Frame frame = frame_of(world.camera, width, height);
  const std::optional<ShaderProblem> shader = shader_problem_of(world);
  return shader ? as_in_shader(frame, shader->trace) : frame;
}

}  // namespace geodesic::internal
