#include "geodesic/physics/geodesics/many_holes.h"

#include <algorithm>
#include <cassert>

namespace geodesic::internal {
namespace {

class ManyHoleSolver final : public Solver {
 public:
  ManyHoleSolver(HoleField field, const Observer& observer, int max_steps, StepRule steps, Isa isa)
      : lapse_(observer.distant ? 1 : 2 / field.conformal_factor() - 1),
        holes_(std::move(field.holes)),
        isa_(isa) {
    double mass = 0;
    Vec3 center;
    for (const PointMass& hole : holes_) mass += hole.mass;
    for (const PointMass& hole : holes_) center = center + hole.mass / mass * hole.position;
    double extent = 0;
    for (PointMass& hole : holes_) {
      hole.position = hole.position - center;
      extent = std::max(extent, length(hole.position));
    }
    problem_ = {holes_.data(),
                holes_.size(),
                mass,
                steps.reach * (20 * mass + 30 * extent),
                0,
                field.camera - center,
                axes_facing_hole(observer),
                observer.distant,
                max_steps,
                steps};
    certain_escape_radius_ = 6 * mass + 2 * extent;
  }

  void trace(const RayBatch& rays, RayOutputs wanted, TracedBatch& result) const override {
    RayEnds& ends = result.ends;
    ManyHoleProblem problem = problem_;
    problem.end_radius = wanted.sky_direction ? problem.far_radius : certain_escape_radius_;
    with_isa(isa_, [&]<Isa kIsa>() { trace_many_holes<kIsa>(problem, rays, ends); });
    result.count = rays.count;
    result.failed = 0;
    result.hits.count = 0;
    for (std::size_t i = 0; i < rays.count; ++i) {
      ends.topology[i] = ends.fate[i];
      ends.energy[i] = lapse_;
      ends.angular_momentum[i] = 0;
      result.failed += ends.fate_of(i) == Fate::failed ? 1U : 0U;
    }
  }

 private:
  double lapse_;
  std::vector<PointMass> holes_;
  Isa isa_;
  ManyHoleProblem problem_ = {};
  /// Beyond this radius ψ is under 1.09, so the field is too weak to turn back a ray that is heading
  /// outwards.
  double certain_escape_radius_ = 0;
};

}  // namespace

double HoleField::conformal_factor() const {
  double sum = 1;
  for (const PointMass& hole : holes) sum += hole.mass / (2 * length(camera - hole.position));
  return sum;
}

std::unique_ptr<Solver> build_many_hole_solver(HoleField field, const Observer& observer, int max_steps,
                                               StepRule steps, Isa isa) {
  assert(!field.holes.empty());
  return std::make_unique<ManyHoleSolver>(std::move(field), observer, max_steps, steps, isa);
}

}  // namespace geodesic::internal
