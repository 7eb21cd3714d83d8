#pragma once

#include "geodesic/trace/reference/direction.h"
#include "geodesic/trace/reference/path_integrals.h"

namespace geodesic::internal {

/// Follows the rays' steps to give what is Wanted: azimuths, delays and sky directions.
template <class T, bool kSpins>
class RayDetails {
 public:
  using Mask = MaskOf<T>;

  RayDetails(const ReferenceProblem& problem, const Photon<T>& photon, const RadialMotion<T, kSpins>& motion,
             Wanted wanted)
      : wanted_(wanted),
        height_weight_(problem.spin * photon.spin_energy),
        integrals_(problem, photon, motion),
        direction_(photon, problem.observer) {}

  struct AtHit {
    T azimuth = 0.0;
    T delay = 0.0;
  };

  /// For the `hit` lanes, `time` into the step.
  AtHit at_hit(Mask hit, const RadialStep<T>& step, const T& time) {
    AtHit result;
    direction_.advance_to(hit, step_start_ + time);
    if (wanted_.azimuth) {
      const Vector<T> n = place(hit, step, time);
      result.azimuth = atan2(n[1], n[0]);
    }
    if (wanted_.delay) {
      result.delay = travel_time_ + integrals_.travel_time(hit, step, time) +
                     integrals_.closed_form_time(value_at(step.u, time), slope_at(step.u, time)) +
                     height_weight_ * direction_.height2_integral();
    }
    return result;
  }

  /// For the lanes that reach infinity within the step, which ends at `end_u`.
  void reach_sky(Mask escaped, const RadialStep<T>& step, const T& end_u) {
    const T time = time_of_escape(step, end_u);
    direction_.advance_to(escaped, step_start_ + time);
    const Vector<T> n = place(escaped, step, time);
    for (std::size_t axis = 0; axis < 3; ++axis) sky_[axis] = select(escaped, n[axis], sky_[axis]);
  }

  /// For the lanes that go on after the step; those that `may_hit` again still need their travel time.
  void pass_step(Mask going, Mask may_hit, const RadialStep<T>& step) {
    if (wanted_.azimuth || wanted_.sky_direction) {
      dragging_ = dragging_ + integrals_.dragging(going, step, step.duration);
    }
    if (wanted_.delay) travel_time_ = travel_time_ + integrals_.travel_time(may_hit, step, step.duration);
    step_start_ = step_start_ + step.duration;
  }

  const Vector<T>& sky() const { return sky_; }

 private:
  Vector<T> place(Mask chosen, const RadialStep<T>& step, const T& time) const {
    if constexpr (!kSpins) return direction_.n();
    return dragged(direction_.n(), dragging_ + integrals_.dragging(chosen, step, time));
  }

  Wanted wanted_;
  T height_weight_;
  PathIntegrals<T, kSpins> integrals_;
  Direction<T, kSpins> direction_;
  T step_start_ = 0.0;
  T dragging_ = 0.0;
  T travel_time_ = 0.0;
  Vector<T> sky_ = {0.0, 0.0, 0.0};
};

}  // namespace geodesic::internal
