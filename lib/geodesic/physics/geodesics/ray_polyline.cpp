#include "geodesic/physics/geodesics/ray_polyline.h"

#include <algorithm>
#include <cassert>

#include "geodesic/physics/geodesics/reference/direction.h"
#include "geodesic/physics/geodesics/reference/path_integrals.h"
#include "geodesic/physics/geodesics/reference/plane_crossings.h"

namespace geodesic::internal {
namespace {

constexpr int kMaxSteps = 1000;
/// φ diverges at the horizon, so a path stops where u reaches this fraction of its value there.
constexpr double kNearHorizon = 0.99;
/// Only a path that winds around the horizon of a nearly extremal hole has this many points.
constexpr std::size_t kMaxPoints = 20000;

class PolylineTracer {
 public:
  PolylineTracer(const TraceSetup& setting, Vec3 view, const PolylineLimits& limits)
      : disk_(setting.disk),
        limits_(limits),
        problem_(reference_problem(setting, kMaxSteps)),
        photon_(launch(problem_, view.x, view.y, view.z)),
        motion_(photon_, setting.spin),
        integrals_(problem_, photon_, motion_),
        direction_(photon_, setting.observer),
        crossings_(plane_crossings<true>(photon_, setting.observer)),
        inward_rate_(photon_.inward_rate),
        u_(setting.observer.inverse_radius) {}

  RayPolyline follow() {
    if (comes_from_elsewhere(problem_, photon_)) path_.fate = Fate::horizon;
    for (int steps = 0; steps < kMaxSteps && path_.fate == Fate::failed; ++steps) take_step();
    return path_;
  }

 private:
  void take_step() {
    RadialStep<double> step{};
    motion_.expand(u_, inward_rate_, step);
    double time = 0;
    double dragging = 0;
    while (time < step.duration && path_.fate == Fate::failed) {
      time = std::min({time + point_spacing(), step.duration, crossings_.next});
      u_ = value_at(step.u, time);
      inward_rate_ = slope_at(step.u, time);
      dragging = dragging_ + integrals_.dragging(true, step, time);
      direction_.advance_to(true, start_ + time);
      const Vector<double> n = dragged(direction_.n(), dragging);
      path_.points.push_back({n[0] / u_, n[1] / u_, n[2] / u_});
      check_end(time);
    }
    start_ += time;
    dragging_ = dragging;
    crossings_.next -= time;
  }

  /// Returns the Mino time to the next point, in which no angle and no logarithm of a distance changes much.
  double point_spacing() const {
    if (is_leaving_horizon())
      return limits_.fineness *
             std::min(motion_.timescale(), std::max(u_, 1 / limits_.far_radius) / -inward_rate_);
    const double u_scale = std::min(std::max(u_, 1 / limits_.far_radius), 1 / problem_.outer_horizon - u_);
    const double dragging_rate = problem_.spin * u_ * (2 - problem_.spin * photon_.angular_momentum * u_) /
                                 ((1 - problem_.outer_horizon * u_) * (1 - problem_.inner_horizon * u_));
    return limits_.fineness *
           std::min({motion_.timescale(), u_scale / abs(inward_rate_), 1 / abs(dragging_rate)});
  }

  /// An ingoing observer's φ is regular wherever the ray is outbound.
  bool is_leaving_horizon() const { return problem_.observer.ingoing && inward_rate_ < 0; }

  void check_end(double time) {
    if (!is_leaving_horizon() && u_ * problem_.outer_horizon > kNearHorizon && u_ > problem_.capture_u)
      path_.fate = Fate::horizon;
    if (path_.points.size() >= kMaxPoints) path_.fate = Fate::horizon;
    if (inward_rate_ < 0 && u_ < 1 / limits_.far_radius) path_.fate = Fate::sky;
    if (time < crossings_.next) return;
    crossings_.next += crossings_.interval;
    const bool on_disk = disk_.opaque && u_ * disk_.inner_radius <= 1 && u_ * disk_.outer_radius >= 1;
    if (crossed_++ == limits_.last_crossing || on_disk) path_.fate = Fate::disk;
  }

  Annulus disk_;
  PolylineLimits limits_;
  ReferenceProblem problem_;
  Photon<double> photon_;
  RadialMotion<double, true> motion_;
  PathIntegrals<double, true> integrals_;
  Direction<double, true> direction_;
  PlaneCrossings<double> crossings_;
  double inward_rate_;
  double u_;
  double start_ = 0;
  double dragging_ = 0;
  int crossed_ = 0;
  RayPolyline path_;
};

}  // namespace

RayPolyline ray_polyline(const TraceSetup& setting, Vec3 view, const PolylineLimits& limits) {
  assert(limits.fineness > 0);
  return PolylineTracer(setting, view, limits).follow();
}

}  // namespace geodesic::internal
