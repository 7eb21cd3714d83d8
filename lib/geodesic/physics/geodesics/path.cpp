#include "geodesic/physics/geodesics/path.h"

#include <cassert>

#include "geodesic/base/math/series.h"

namespace geodesic::internal {

void Path::grow() { steps.resize(2 * steps.size() + 16); }

// With dλ = Σ dτ, the momentum has p_r = (dr/dτ)/Δ and p_θ = dθ/dτ. Primes run against the light.
PathPoint Path::at(const PathStep& step, double time) const {
  assert(time >= 0 && time <= step.duration);
  const double radius = 1 / value_at(step.u, time);
  const double cos_theta = value_at(step.n[2], time);
  return {radius,
          cos_theta,
          {-energy, slope_at(step.u, time) * square(radius) / kerr_delta(spin, radius),
           slope_at(step.n[2], time) / sqrt(1 - square(cos_theta)), angular_momentum}};
}

void PathSolver::trace(const RayBatch& rays, std::size_t first, RayOutputs wanted, PathGroup& paths,
                       EquatorialBand band) const {
  assert(wanted.azimuth || !wanted.delay);
  assert(!wanted.azimuth || problem_.capture_u * problem_.outer_horizon < 1);
  with_isa(isa_, [&]<Isa kIsa>() { trace_paths<kIsa>(problem_, wanted, band, rays, first, paths); });
}

}  // namespace geodesic::internal
