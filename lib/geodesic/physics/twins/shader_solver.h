// What the solvers that repeat a shader's float32 arithmetic have in common.
#pragma once

#include <memory>

#include "geodesic/physics/geodesics/solver_kind.h"

namespace geodesic::internal {

/// A pinhole camera must be no farther than this, in M, for float32 to aim its rays.
inline constexpr double kFarthestShaderCamera = 1e5;

/// How a shader steps along a ray.
struct ShaderSteps {
  double step;
  int max_steps;
};

/// Returns the problem of a shader whose constants all come from the CPU. Its camera must be plain.
ShaderProblem fixed_shader_problem(ShaderTrace trace, const TraceSetup& setting, ShaderSteps steps);
/// Returns the problem of a shader that takes its spin and its camera as uniforms.
ShaderProblem posed_shader_problem(ShaderTrace trace, const TraceSetup& setting, ShaderSteps steps);

std::unique_ptr<Solver> build_shader_solver(const ShaderProblem& problem, Isa isa);

Field max_shader_steps_field(int& max_steps);
/// Checks that a shader can pose the camera. Messages call the solver `type`.
std::optional<Conflict> posed_camera_conflict(const SolverDemands& demands, const std::string& type);

}  // namespace geodesic::internal
