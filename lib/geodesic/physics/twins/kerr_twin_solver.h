#pragma once

#include "geodesic/physics/geodesics/solver_kind.h"

namespace geodesic::internal {

/// Traces true Kerr geodesics with the float32 arithmetic of glsl/kerr_twin.glsl.
struct KerrTwinSolver final : SolverKind {
  static constexpr const char* kType = "kerr_twin";
  static constexpr const char* kHelp =
      "A float32 trace of the true Kerr metric, for any spin and a distant or pinhole camera. It gives no "
      "delay.";

  double step = 0.05;
  int max_steps = 2000;

  FieldTable fields() override;
  SolverInfo info() const override { return {.max_steps = max_steps}; }
  std::optional<Conflict> conflict(const SolverDemands& demands) const override;
  std::unique_ptr<Solver> build(const TraceSetup& setting, Isa isa) const override;
  std::optional<ShaderProblem> shader_problem(const TraceSetup& setting) const override;
};

}  // namespace geodesic::internal
