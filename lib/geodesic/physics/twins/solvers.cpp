#include "geodesic/physics/twins/solvers.h"

#include <fmt/core.h>

#include "geodesic/base/core/choice.h"
#include "geodesic/physics/twins/shader_solver.h"

namespace geodesic::internal {
namespace {

Field escape_field(double& escape_radius) {
  return field(
      "escape_radius", escape_radius,
      {.unit = "M",
       .range = {10, 1e6},
       .help = "An outgoing ray beyond this radius has reached the sky. The disk must lie within it."});
}

std::optional<Conflict> disk_extent_conflict(const SolverDemands& demands, const char* key, double limit) {
  if (demands.disk.outer_radius <= limit) return std::nullopt;
  return Conflict{"solver.type", fmt::format("disk.outer_radius, {}, is beyond solver.{}, {}; raise that",
                                             demands.disk.outer_radius, key, limit)};
}

}  // namespace

FieldTable TwinSolver::fields() {
  return {
      field(
          "start_distance", start_distance,
          {.unit = "M",
           .range = {10, 1e5},
           .help = "Rays start on a plane this far from the hole. The disk must lie within that distance."}),
      field("step", step, {.unit = "radians", .range = {1e-4, 0.5}, .help = "The angle swept in each step."}),
      max_shader_steps_field(max_steps), escape_field(escape_radius)};
}

std::optional<Conflict> TwinSolver::conflict(const SolverDemands& demands) const {
  if (demands.hole.spin != 0 || demands.camera_distance)
    return Conflict{
        "solver.type",
        "twin needs spin 0 and a distant camera; kerr_twin takes any spin, and a pinhole camera too"};
  if (!demands.camera_is_plain)
    return Conflict{"solver.type",
                    "twin's camera is upright at φ = 0: it takes no azimuth, hole_tilt or position_angle"};
  if (auto conflict = disk_extent_conflict(demands, "start_distance", start_distance)) return conflict;
  return disk_extent_conflict(demands, "escape_radius", escape_radius);
}

std::optional<ShaderProblem> TwinSolver::shader_problem(const TraceSetup& setting) const {
  ShaderProblem problem = fixed_shader_problem(ShaderTrace::twin, setting, {step, max_steps});
  problem.scene.start_distance = narrowed(start_distance);
  problem.scene.escape_u = narrowed(1 / escape_radius);
  return problem;
}

std::unique_ptr<Solver> TwinSolver::build(const TraceSetup& setting, Isa isa) const {
  return build_shader_solver(*shader_problem(setting), isa);
}

FieldTable MarcherSolver::fields() {
  return {
      field("step", step,
            {.range = {1e-4, 0.2}, .help = "The length of each step, as a fraction of the radius."}),
      max_shader_steps_field(max_steps),
      escape_field(escape_radius),
      choice_field("integrator", integrator, {{Integrator::rk4, "rk4"}, {Integrator::midpoint, "midpoint"}},
                   {.help = "The Runge-Kutta method, of the fourth order or the second."}),
      choice_field(
          "step_rule", step_rule, {{StepRule::radius, "radius"}, {StepRule::curvature, "curvature"}},
          {.help = "`curvature` also shortens the steps near the horizon, where the force is strong, "
                   "and on the way down to the disk."}),
      choice_field("spin_force", spin_force,
                   {{SpinForce::lense_thirring, "lense_thirring"}, {SpinForce::near_field, "near_field"}},
                   {.help = "The force that imitates spin. The first falls as r⁻³ and is right far from the "
                            "hole, and the second falls as r⁻⁴."})};
}

std::optional<Conflict> MarcherSolver::conflict(const SolverDemands& demands) const {
  const Range distances = {kNearestCamera, kFarthestShaderCamera};
  if (!demands.camera_is_planar || !distances.holds(demands.camera_distance.value_or(0)))
    return Conflict{"solver.type", fmt::format("marcher needs a pinhole camera, at a distance of {} to {}",
                                               distances.min, distances.max)};
  if (auto conflict = posed_camera_conflict(demands, kType)) return conflict;
  return disk_extent_conflict(demands, "escape_radius", escape_radius);
}

std::optional<ShaderProblem> MarcherSolver::shader_problem(const TraceSetup& setting) const {
  ShaderProblem problem = setting.camera.is_plain
                              ? fixed_shader_problem(ShaderTrace::marcher, setting, {step, max_steps})
                              : posed_shader_problem(ShaderTrace::posed_marcher, setting, {step, max_steps});
  glsl::Scene& scene = problem.scene;
  scene.start_distance = narrowed(1 / setting.observer.inverse_radius);
  scene.radial_speed = narrowed(sqrt(1 - 2 * setting.observer.inverse_radius));
  scene.escape_u = narrowed(1 / escape_radius);
  scene.midpoint = integrator == Integrator::midpoint ? 1 : 0;
  scene.curvature_steps = step_rule == StepRule::curvature ? 1 : 0;
  scene.near_field_spin = spin_force == SpinForce::near_field ? 1 : 0;
  return problem;
}

std::unique_ptr<Solver> MarcherSolver::build(const TraceSetup& setting, Isa isa) const {
  return build_shader_solver(*shader_problem(setting), isa);
}

GEODESIC_DEFINE_KIND(TwinSolver)
GEODESIC_DEFINE_KIND(MarcherSolver)

}  // namespace geodesic::internal
