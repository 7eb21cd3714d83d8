// Integrates the frame-dragging angle ψ and the coordinate travel time t along a radial step. Their rates are
// the parts of the φ and t equations of Bardeen, Press and Teukolsky (1972, eq. 2.9) that depend on the
// radius, and hold outside the outer horizon. The rates have poles where u is regular, so the quadrature
// subdivides each step by itself and leaves the ray's own steps unchanged.
//
// For an ingoing observer they are the rates of ingoing coordinates, which have no pole where a ray leaves
// the horizon on its way back from the camera.
#pragma once

#include "geodesic/base/math/quadrature.h"
#include "geodesic/physics/geodesics/reference/radial_motion.h"
#include "geodesic/physics/spacetime/ingoing.h"

namespace geodesic::internal {

/// The integrals for one photon. The constructor's arguments must outlive it.
template <class T, bool kSpins>
class PathIntegrals {
 public:
  using Mask = MaskOf<T>;

  PathIntegrals(const ReferenceProblem& problem, const Photon<T>& photon,
                const RadialMotion<T, kSpins>& motion)
      : problem_(problem), photon_(photon), motion_(motion) {}

  /// Returns the change of ψ from the start of the step to `end` in the `chosen` lanes, and 0 in the others.
  /// The rate is ψ′ = −au(2E − aLu)/(1 − 2u + a²u²).
  [[gnu::noinline, gnu::flatten]] T dragging(Mask chosen, const RadialStep<T>& step, const T& end) const {
    if constexpr (!kSpins) return 0.0;
    if (problem_.observer.ingoing) return ingoing_dragging(chosen, step, end);
    const double a = problem_.spin;
    const T quadratic = (a * a) * photon_.angular_momentum;
    const T linear = (-2 * a) * photon_.energy;
    const auto rate = [&](const T& time) {
      const T u = value_for_quadrature(step.u, time);
      return Fraction<T>{u * mul_add(quadratic, u, linear), delta_over_r2(u)};
    };
    return integrate(chosen, step, end, rate, [&](const T& u, const T&) { return gap_to_horizon(u); });
  }

  /// Returns the change of the radial part of the travel time, in the same way. For a distant camera it
  /// leaves out `closed_form_time`.
  [[gnu::noinline, gnu::flatten]] T travel_time(Mask chosen, const RadialStep<T>& step, const T& end) const {
    if (problem_.observer.ingoing) return ingoing_travel_time(chosen, step, end);
    const bool distant = problem_.observer.distant;
    const auto slope = derivative_of(step.u);
    const auto rate = [&](const T& time) {
      const T u = value_for_quadrature(step.u, time);
      return distant ? regular_time_rate(u, value_at(slope, time)) : time_rate(u);
    };
    const auto gap_to_pole = [&](const T& u, const T& inward_rate) {
      return min(gap_to_horizon(u), distant ? u + max(inward_rate, 0.0) * motion_.timescale() : u);
    };
    return mul_add(constant_time_rate(), select(chosen, end, 0.0),
                   integrate(chosen, step, end, rate, gap_to_pole));
  }

  /// Returns the part of the travel time from a point that is not integrated. It holds the terms that diverge
  /// at a distant camera, or the change from an ingoing observer's time to Boyer and Lindquist's at that
  /// point.
  T closed_form_time(const T& u, const T& inward_rate) const {
    const Observer& observer = problem_.observer;
    if (!observer.ingoing) return observer.distant ? 2.0 * log(u) - inward_rate / u : T(0.0);
    const T radius = 1.0 / u;
    return ingoing_time_offset(problem_.spin, radius) + (radius - 1 / observer.inverse_radius);
  }

  /// Turns the integral of `dragging` up to a point outside the horizon into an angle of Boyer and Lindquist.
  T in_boyer_lindquist(const T& dragging, const T& u) const {
    return problem_.observer.ingoing ? dragging - ingoing_azimuth_offset(problem_.spin, T(1.0 / u))
                                     : dragging;
  }

 private:
  /// The last three terms of a step's series change an integral by less than the Gauss rule's own error.
  template <std::size_t kTerms>
  static T value_for_quadrature(const std::array<T, kTerms>& series, const T& time) {
    return power_sum<kTerms - 3>(time, [&](auto k) { return series[k]; });
  }

  T delta_over_r2(const T& u) const {
    return mul_add(u, -problem_.outer_horizon, 1.0) * mul_add(u, -problem_.inner_horizon, 1.0);
  }

  T gap_to_horizon(const T& u) const { return 1 / problem_.outer_horizon - u; }

  /// Returns W/u², where W = (P − r′)/Δ = K/(P + r′) and P = E(r² + a²) − aL. The first form is free of
  /// cancellation on the way in, and the second on the way out.
  Fraction<T> ingoing_factor(const T& u, const T& inward_rate) const {
    const T p = mul_add(-constant_time_rate(), T(u * u), photon_.energy);
    const auto inbound = inward_rate > 0.0;
    return {select(inbound, p + inward_rate, photon_.k),
            select(inbound, u * u * delta_over_r2(u), p - inward_rate)};
  }

  /// The poles of W lie where a ray falls back to the horizon, which an outbound one can do only after it has
  /// turned, and on the inner horizon.
  T gap_to_ingoing_pole(const T& u, const T& inward_rate) const {
    const T to_turn = square(inward_rate) / (2.0 * abs(motion_.acceleration(u)) + 1e-300);
    const T to_outer = select(inward_rate > 0.0, gap_to_horizon(u), max(gap_to_horizon(u), 0.0) + to_turn);
    const T to_inner = 1 / max(problem_.inner_horizon, 1e-9) - u;
    return min(min(abs(to_outer), abs(to_inner)), 0.25 + 0.25 * u);
  }

  /// The rate is ψ′ = aE − aW.
  [[gnu::noinline]] T ingoing_dragging(Mask chosen, const RadialStep<T>& step, const T& end) const {
    const auto rate = [&](const T& time) {
      const T u = value_at(step.u, time);
      const Fraction<T> factor = ingoing_factor(u, slope_at(step.u, time));
      return Fraction<T>{u * u * factor.numerator, factor.denominator};
    };
    const auto gap = [&](const T& u, const T& inward_rate) { return gap_to_ingoing_pole(u, inward_rate); };
    return photon_.spin_energy * select(chosen, end, 0.0) -
           problem_.spin * integrate(chosen, step, end, rate, gap);
  }

  /// This is the change of the advanced time t + r, whose rate has (r² + a²)W in place of `time_rate`.
  [[gnu::noinline]] T ingoing_travel_time(Mask chosen, const RadialStep<T>& step, const T& end) const {
    const auto rate = [&](const T& time) {
      const T u = value_at(step.u, time);
      const Fraction<T> factor = ingoing_factor(u, slope_at(step.u, time));
      return Fraction<T>{(1.0 + square(T(problem_.spin * u))) * factor.numerator, factor.denominator};
    };
    const auto gap = [&](const T& u, const T& inward_rate) {
      return min(gap_to_ingoing_pole(u, inward_rate), u);
    };
    return constant_time_rate() * select(chosen, end, 0.0) + integrate(chosen, step, end, rate, gap);
  }

  T constant_time_rate() const { return problem_.spin * (photon_.angular_momentum - photon_.spin_energy); }

  /// Returns t′ without its constant term and its polar term a²E·cos²θ.
  Fraction<T> time_rate(const T& u) const {
    const double a = problem_.spin;
    const T u2 = u * u;
    const T r2_plus_a2_over_r2 = mul_add(u2, a * a, 1.0);
    const T p = mul_add(photon_.energy, r2_plus_a2_over_r2, -a * photon_.angular_momentum * u2);
    return {r2_plus_a2_over_r2 * p, u2 * delta_over_r2(u)};
  }

  /// Returns `time_rate` minus the derivative of 2 ln u − u′/u, which is finite at u = 0 on the way in. It
  /// holds only for E = 1.
  Fraction<T> regular_time_rate(const T& u, const T& inward_rate) const {
    const double a = problem_.spin;
    const T spin_term = a * a - a * photon_.angular_momentum;
    const T radial = mul_add(-a * a * photon_.carter, u, photon_.k);
    const T potential = mul_add(-u, photon_.k + radial, photon_.q_plus_l2 - a * a);  // This is (1 − u′²)/u².
    const auto inbound = inward_rate > 0.0;
    // This is (1 − u′)/u.
    const Fraction<T> deficit = {select(inbound, u * potential, 1.0 - inward_rate),
                                 select(inbound, 1.0 + inward_rate, u)};
    const T delta = delta_over_r2(u);
    const T over_delta = mul_add(a * a * u, mul_add(spin_term, u, -2.0), 4.0 + spin_term);
    return {
        mul_add(mul_add(u * radial, delta, over_delta), deficit.denominator, 2.0 * deficit.numerator * delta),
        delta * deficit.denominator};
  }

  /// Applies Gauss-Legendre quadrature to pieces in each of which u covers at most half of its distance to
  /// the nearest pole.
  template <class Rate, class Gap>
  T integrate(Mask chosen, const RadialStep<T>& step, const T& end, const Rate& rate, const Gap& gap) const {
    T sum = 0.0;
    T begin = 0.0;
    T u = step.u[0];
    T inward_rate = step.u[1];
    for (chosen = chosen && end > 0.0; any(chosen);) {
      const T width = piece_width(chosen, u, inward_rate, gap(u, inward_rate), end - begin, end * 0x1p-48);
      sum = select(chosen, sum + gauss_integral_of_fraction(rate, begin, width), sum);
      chosen = chosen && width < end - begin;
      if (!any(chosen)) break;
      begin = begin + width;
      u = value_at(step.u, begin);
      inward_rate = slope_at(step.u, begin);
    }
    return sum;
  }

  /// Returns the time in which u covers half of `pole_distance`, within the given limits.
  T piece_width(Mask chosen, const T& u, const T& inward_rate, const T& pole_distance, const T& longest,
                const T& shortest) const {
    const T speed = abs(inward_rate);
    const T acceleration = abs(motion_.acceleration(u));
    const auto fits = longest * mul_add(acceleration, longest, 2.0 * speed) <= pole_distance;
    if (!any(chosen && !fits)) return longest;
    const T safe_width = pole_distance / (speed + sqrt(speed * speed + acceleration * pole_distance));
    return select(fits, longest, min(max(safe_width, shortest), longest));
  }

  const ReferenceProblem& problem_;
  const Photon<T>& photon_;
  const RadialMotion<T, kSpins>& motion_;
};

}  // namespace geodesic::internal
