#pragma once

#include "geodesic/physics/geodesics/reference/path_integrals.h"
#include "geodesic/physics/geodesics/reference/precession.h"

namespace geodesic::internal {

/// Computes the optional results that RayOutputs asks for: the azimuth and the delay of each hit, and the
/// direction in which a ray reaches the sky. The kernel shows it each radial step, in order. Most rays need
/// only some of the integrals, or none, so the steps are kept until a result calls for them.
template <class T, bool kSpins>
class RayDetails {
 public:
  using Mask = MaskOf<T>;

  RayDetails(const ReferenceProblem& problem, const Photon<T>& photon, const RadialMotion<T, kSpins>& motion,
             RayOutputs wanted)
      : wanted_(wanted),
        polar_time_factor_(problem.spin * photon.spin_energy),
        integrals_(problem, photon, motion),
        photon_(photon),
        observer_(problem.observer) {}

  struct AtHit {
    T azimuth = 0.0;
    T delay = 0.0;
  };

  /// Returns the results for the `hit` lanes, which meet the disk at `time` after the start of the step.
  AtHit at_hit(Mask hit, const RadialStep<T>& step, const T& time) {
    AtHit result;
    if (!wanted_.azimuth && !wanted_.delay) return result;
    const AngularPosition<T> angular = angular_position_at(hit, step_start_ + time);
    if (wanted_.azimuth) {
      catch_up_dragging();
      const T dragging = dragging_ + integrals_.dragging(hit, step, time);
      const Vector<T> n =
          dragged_direction(angular, integrals_.in_boyer_lindquist(dragging, value_at(step.u, time)));
      result.azimuth = atan2(n[1], n[0]);
    }
    if (wanted_.delay) {
      catch_up_travel_time();
      result.delay = travel_time_ + integrals_.travel_time(hit, step, time) +
                     integrals_.closed_form_time(value_at(step.u, time), slope_at(step.u, time)) +
                     polar_time_factor_ * angular.cos2_integral;
    }
    return result;
  }

  /// Records the escape of the lanes that reach infinity within the step, which ends at `end_u`.
  void reach_sky(Mask escaped, const RadialStep<T>& step, const T& end_u) {
    const T time = time_of_escape(step, end_u);
    escape_time_ = select(escaped, step_start_ + time, escape_time_);
    catch_up_dragging();
    dragging_ = select(escaped, dragging_ + integrals_.dragging(escaped, step, time), dragging_);
  }

  /// Adds a whole step to the integrals of the `active` lanes. Only those that `may_hit` the disk again need
  /// their travel time.
  void pass_step(Mask active, Mask may_hit, const RadialStep<T>& step) {
    if (!any(active)) return;
    if (kept_count_ == kept_.size()) {
      if (wanted_.azimuth || wanted_.sky_direction) catch_up_dragging();
      if (wanted_.delay) catch_up_travel_time();
      kept_count_ = dragged_count_ = timed_count_ = 0;
    }
    KeptStep& kept = kept_[kept_count_++];
    kept.step = step;
    kept.active = active;
    kept.may_hit = may_hit;
    step_start_ = step_start_ + step.duration;
  }

  /// Returns the direction on the sky, or 0 for a lane that did not escape. Call it once all lanes have
  /// ended, so that they share the work.
  Vector<T> sky() const {
    const Mask escaped = escape_time_ < kNever;
    if (!any(escaped)) return {0.0, 0.0, 0.0};
    const Vector<T> n = dragged_direction(angular_position_at(escaped, escape_time_), dragging_);
    return {select(escaped, n[0], 0.0), select(escaped, n[1], 0.0), select(escaped, n[2], 0.0)};
  }

 private:
  struct KeptStep {
    RadialStep<T> step;
    Mask active, may_hit;
  };

  void catch_up_dragging() {
    for (; dragged_count_ < kept_count_; ++dragged_count_) {
      const KeptStep& kept = kept_[dragged_count_];
      dragging_ = dragging_ + integrals_.dragging(kept.active, kept.step, kept.step.duration);
    }
  }

  void catch_up_travel_time() {
    for (; timed_count_ < kept_count_; ++timed_count_) {
      const KeptStep& kept = kept_[timed_count_];
      travel_time_ = travel_time_ + integrals_.travel_time(kept.may_hit, kept.step, kept.step.duration);
    }
  }

  /// Uses the closed form where its series converge, and Taylor steps elsewhere.
  AngularPosition<T> angular_position_at(Mask chosen, const T& time) const {
    // Starting from the camera each time keeps a result independent of which others were asked for.
    Direction<T, kSpins> direction(photon_, observer_);
    if constexpr (!kSpins) {
      direction.advance_to(chosen, time);
      return {direction.n(), 0.0, 0.0};
    }
    const Precession<T> precession(photon_, observer_);
    const Mask closed = chosen && precession.converges();
    direction.advance_to(chosen && !closed, time);
    AngularPosition<T> angular = {direction.n(), 0.0, direction.cos2_integral()};
    if (!any(closed)) return angular;
    const AngularPosition<T> direct = precession.at(select(closed, time, 0.0));
    for (std::size_t axis = 0; axis < 3; ++axis)
      angular.n[axis] = select(closed, direct.n[axis], angular.n[axis]);
    return {angular.n, select(closed, direct.precession_angle, 0.0),
            select(closed, direct.cos2_integral, angular.cos2_integral)};
  }

  static Vector<T> dragged_direction(const AngularPosition<T>& angular, const T& dragging) {
    if constexpr (!kSpins) return angular.n;
    return dragged(angular.n, angular.precession_angle + dragging);
  }

  RayOutputs wanted_;
  T polar_time_factor_;
  PathIntegrals<T, kSpins> integrals_;
  const Photon<T>& photon_;
  const Observer& observer_;
  T step_start_ = 0.0;
  T dragging_ = 0.0;
  T travel_time_ = 0.0;
  T escape_time_ = kNever;
  std::array<KeptStep, 6> kept_;
  /// How many steps are kept, and how many of those are already in each of the two integrals.
  std::size_t kept_count_ = 0, dragged_count_ = 0, timed_count_ = 0;
};

}  // namespace geodesic::internal
