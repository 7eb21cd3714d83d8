// A solver for light that passes several black holes, which it treats as being at rest. Rays move as in a
// medium of refractive index ψ³/(2 − ψ), where ψ = 1 + Σ m/2r in isotropic coordinates. That index is derived
// from the Schwarzschild metric, so it is exact for one hole and an approximation for more. It holds outside
// the horizons, where ψ < 2.
#pragma once

#include <cassert>
#include <memory>
#include <span>
#include <vector>

#include "geodesic/base/core/isa.h"
#include "geodesic/physics/geodesics/solver.h"

namespace geodesic::internal {

struct PointMass {
  Vec3 position;
  double mass;
};

/// The positions of the holes and of the camera, in isotropic coordinates.
struct HoleField {
  std::vector<PointMass> holes;
  Vec3 camera;  ///< For a distant camera, this is any point on its axis.

  /// Returns ψ at the camera. It is 1 at infinity and 2 on a horizon.
  double conformal_factor() const;
};

/// Converts the Schwarzschild radial coordinate `distance`, which must be at least 2·mass, to the isotropic
/// one.
inline double isotropic_radius(double distance, double mass) {
  assert(distance >= 2 * mass);
  return (distance - mass + std::sqrt(distance * (distance - 2 * mass))) / 2;
}

/// Decides how long the solver's steps are, and how far they go.
struct StepRule {
  double fraction;       ///< A step covers about this fraction of the distance to the nearest horizon.
  double receding_gain;  ///< It scales how much longer the steps of a receding ray are.
  double reach;          ///< It scales the radius beyond which the holes are treated as a single mass.
};

/// The rays that the program reports as numbers follow this rule. Changing it would move them by more than
/// the 1e-9 that is promised between releases.
inline constexpr StepRule kStableSteps = {0.27, 1, 1};
/// Colour pictures follow this one. It spreads the error evenly along a ray, so it takes about half as many
/// steps and still has the smaller error.
inline constexpr StepRule kBalancedSteps = {0.58, 0.5, 3};

/// The field must have at least one hole.
std::unique_ptr<Solver> build_many_hole_solver(HoleField field, const Observer& observer, int max_steps,
                                               StepRule steps, Isa isa);

/// The constants of the solver's kernel. Positions are relative to the holes' centre of mass.
struct ManyHoleProblem {
  const PointMass* holes;
  std::size_t hole_count;
  double mass;
  double far_radius;  ///< Beyond this radius, the holes are treated as a single mass.
  /// A ray ends beyond this radius if it heads within 45° of outwards. Its direction on the sky is right only
  /// if this is `far_radius`.
  double end_radius;
  Vec3 camera;
  Axes axes;
  bool distant;
  int max_steps;
  StepRule steps;
};

template <Isa kIsa>
void trace_many_holes(const ManyHoleProblem& problem, const RayBatch& rays, RayEnds& ends);

}  // namespace geodesic::internal
