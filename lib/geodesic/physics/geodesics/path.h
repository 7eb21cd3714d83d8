// The sampled path of a ray: its position and momentum anywhere along it, for media and radiative transfer.
//
// A path is a list of steps, each a set of polynomials in Mino time τ, where dλ = Σ dτ for the affine
// parameter λ (Mino 2003). τ runs backwards from the camera, and primes are derivatives in it.
#pragma once

#include <array>
#include <vector>

#include "geodesic/physics/geodesics/reference/problem.h"
#include "geodesic/physics/spacetime/metric.h"

namespace geodesic::internal {

/// One step of a path. Its polynomials take the time since `start`, and hold from 0 to `duration`.
struct PathStep {
  std::array<double, 21> u;  ///< The inverse radius, 1/r.
  /// The unit vector from the hole to the photon, before `dragging` turns it about the spin axis. Its last
  /// component is cos θ. The other two, and `dragging`, are there only if the azimuth was asked for.
  std::array<std::array<double, 19>, 3> n;
  std::array<double, 12> dragging;
  double start, duration;
  double elapsed;  ///< The quantity C of travel_time.h at `start`, if the delay was asked for.
};

/// A photon at one point of its path, in Boyer-Lindquist coordinates.
struct PathPoint {
  double radius, cos_theta;
  FourVector<double> momentum;  ///< Covariant, and towards the camera.
};

struct Path {
  double spin = 0;
  /// The constants of motion E, L and Q, for a photon whose energy is 1 for the observer.
  double energy = 0, angular_momentum = 0, carter = 0;
  double turn_rate = 0;  ///< Roughly the radians that it sweeps around the hole in a unit of τ.
  /// False if the ray ran out of steps before it reached the horizon or left for the sky.
  bool is_complete = true;

  /// The first `step_count` of `steps` are in use. Steps that pass far outside the medium are left out.
  std::size_t step_count = 0;
  std::vector<PathStep> steps;

  /// Makes `steps` longer. It is out of line, so that kernels hold no code of std::vector.
  void grow();

  /// The photon at `time` into one of the steps. It must be outside the horizon and off the axis.
  PathPoint at(const PathStep& step, double time) const;
};

/// The paths of one vector of rays, or of a whole number of vectors, on any instruction set.
using PathGroup = std::array<Path, 16>;

/// A region around the equatorial plane, in which |cos θ| < max_cosine + max_height/r.
struct EquatorialBand {
  double max_cosine = 1;
  double max_height = 0;
};

/// Traces paths with the series of the reference solver.
class PathSolver {
 public:
  PathSolver(const ReferenceProblem& problem, Isa isa) : problem_(problem), isa_(isa) {}

  /// Fills `paths` for the rays from index `first` on. A delay needs the azimuth too, and the azimuth needs a
  /// medium whose inner radius is outside the horizon, where φ diverges. Steps that stay outside `band`
  /// may be left out.
  void trace(const RayBatch& rays, std::size_t first, RayOutputs wanted, PathGroup& paths,
             EquatorialBand band = {}) const;

  const Observer& observer() const { return problem_.observer; }
  double horizon() const { return problem_.outer_horizon; }

 private:
  ReferenceProblem problem_;
  Isa isa_;
};

/// The kernel of PathSolver::trace.
template <Isa kIsa>
void trace_paths(const ReferenceProblem& problem, RayOutputs wanted, EquatorialBand band,
                 const RayBatch& rays, std::size_t first, PathGroup& paths);

}  // namespace geodesic::internal
