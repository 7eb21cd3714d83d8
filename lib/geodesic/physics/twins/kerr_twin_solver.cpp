#include "geodesic/physics/twins/kerr_twin_solver.h"

#include "geodesic/physics/twins/shader_solver.h"

namespace geodesic::internal {

FieldTable KerrTwinSolver::fields() {
  return {field("step", step,
                {.unit = "radians",
                 .range = {1e-3, 0.5},
                 .help = "The most that a ray turns about the hole in one step."}),
          max_shader_steps_field(max_steps)};
}

std::optional<Conflict> KerrTwinSolver::conflict(const SolverDemands& demands) const {
  return posed_camera_conflict(demands, kType);
}

std::optional<ShaderProblem> KerrTwinSolver::shader_problem(const TraceSetup& setting) const {
  return posed_shader_problem(ShaderTrace::kerr_twin, setting, {step, max_steps});
}

std::unique_ptr<Solver> KerrTwinSolver::build(const TraceSetup& setting, Isa isa) const {
  return build_shader_solver(*shader_problem(setting), isa);
}

GEODESIC_DEFINE_KIND(KerrTwinSolver)

}  // namespace geodesic::internal
