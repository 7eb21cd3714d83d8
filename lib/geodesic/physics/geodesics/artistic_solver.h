// Two solvers that follow no geodesics: an adjustable imitation of lensing, and straight rays for a scene
// without a hole.
#pragma once

#include <memory>

#include "geodesic/physics/geodesics/solver_kind.h"

namespace geodesic::internal {

/// A lens that is shaped by eye, for skies that need only the look of a black hole.
struct ArtisticSolver final : SolverKind {
  static constexpr const char* kType = "artistic";
  static constexpr const char* kHelp =
      "An imitation of lensing, without a disk. A ray at an angle α from the hole is deflected towards it by "
      "(1 − α/reach)^falloff·(turn + α).";

  double turn = 180;
  double reach = 360;
  double falloff = 6;
  double seam_power = 8;
  double shadow = 10;
  double glow_radiance = 1;
  double glow_width = 1.5;
  std::string glow_color = "#ffc890";
  double tilt = 0;

  FieldTable fields() override;
  SolverInfo info() const override { return {.follows_geodesics = false}; }
  std::optional<Conflict> conflict(const SolverDemands& demands) const override;
  std::unique_ptr<Solver> build(const TraceSetup& setting, Isa isa) const override;
  std::optional<Glow> glow() const override;
  std::vector<std::string> color_keys() const override { return {"glow", "glow_width", "glow_color"}; }
};

/// Makes the solver of a scene without a hole, in which rays run straight.
std::unique_ptr<Solver> build_flat_solver(const Observer& observer);

}  // namespace geodesic::internal
