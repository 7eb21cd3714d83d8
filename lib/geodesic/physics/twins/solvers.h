// The solvers that repeat, bit for bit, the float32 arithmetic of real-time shaders. That arithmetic is in
// glsl/, which is compiled both as C++ and as GLSL.
#pragma once

#include <memory>

#include "geodesic/physics/geodesics/solver_kind.h"

namespace geodesic::internal {

/// Traces the rays of a distant camera around a hole without spin, by RK4 in fixed steps of angle.
struct TwinSolver final : SolverKind {
  static constexpr const char* kType = "twin";
  static constexpr const char* kHelp =
      "The float32 RK4 trace of real-time shaders, for spin 0 and a distant camera. It gives no delay.";

  double start_distance = 130;
  double step = 0.03;
  int max_steps = 800;
  double escape_radius = 195;

  FieldTable fields() override;
  SolverInfo info() const override { return {.max_steps = max_steps}; }
  std::optional<Conflict> conflict(const SolverDemands& demands) const override;
  std::unique_ptr<Solver> build(const TraceSetup& setting, Isa isa) const override;
  std::optional<ShaderProblem> shader_problem(const TraceSetup& setting) const override;
};

/// Marches the rays of a pinhole camera in Cartesian coordinates, in steps proportional to the radius. The
/// effect of spin is only approximated.
struct MarcherSolver final : SolverKind {
  static constexpr const char* kType = "marcher";
  static constexpr const char* kHelp =
      "The float32 Cartesian trace of cinematic shaders, for a pinhole camera. Spin is only imitated. It "
      "gives no delay.";
  static constexpr double kNearestCamera = 3;

  enum class Integrator { rk4, midpoint };
  enum class StepRule { radius, curvature };
  enum class SpinForce { lense_thirring, near_field };

  double step = 0.03;
  int max_steps = 2000;
  double escape_radius = 500;
  Integrator integrator = Integrator::rk4;
  StepRule step_rule = StepRule::radius;
  SpinForce spin_force = SpinForce::lense_thirring;

  FieldTable fields() override;
  SolverInfo info() const override { return {.max_steps = max_steps}; }
  std::optional<Conflict> conflict(const SolverDemands& demands) const override;
  std::unique_ptr<Solver> build(const TraceSetup& setting, Isa isa) const override;
  std::optional<ShaderProblem> shader_problem(const TraceSetup& setting) const override;
};

}  // namespace geodesic::internal
