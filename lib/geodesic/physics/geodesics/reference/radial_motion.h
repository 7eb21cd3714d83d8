// Integrates the radial motion of a photon in the Kerr metric by Taylor series. The equation is
//   u″ = (a²E² − L² − Q)u + 3Ku² − 2a²Qu³,
// which is the derivative of the radial equation of Bardeen, Press and Teukolsky (1972, eqs. 2.9 and 2.10),
// rewritten in u = 1/r and Mino time. It is regular at infinity, at turning points and on the horizon.
#pragma once

#include "geodesic/base/math/series.h"
#include "geodesic/physics/geodesics/reference/photon.h"

namespace geodesic::internal {

/// One step of a ray: u as a polynomial in Mino time, which is exact to rounding from 0 to `duration`.
template <class T>
struct RadialStep {
  std::array<T, 21> u;
  T duration;
};

/// Bounds on a ray that passes far from the hole. For any other ray, both are kNever.
template <class T>
struct FlyBy {
  T deepest_u;  ///< The ray's u never exceeds this.
  T duration;   ///< The ray reaches infinity within this Mino time.
};

/// The radial equation of one photon. `kSpins` may be false only at a = 0, and then drops the cubic term.
template <class T, bool kSpins>
class RadialMotion {
 public:
  RadialMotion(const Photon<T>& photon, double spin)
      : linear_(square(photon.spin_energy) - photon.q_plus_l2),
        quadratic_(3.0 * photon.k),
        cubic_((-2 * spin * spin) * photon.carter),
        log2_timescale_(-0.5 * approx_log2(max(abs(linear_), photon.k) + square(photon.energy))),
        timescale_(approx_exp2(log2_timescale_)) {}

  /// Roughly the Mino time in which the ray turns by one radian around the hole.
  const T& timescale() const { return timescale_; }

  T acceleration(const T& u) const { return u * mul_add(u, mul_add(u, cubic_, quadratic_), linear_); }

  /// Computes the step that starts from u and u′ = `rate`. It lasts under two timescales, which is too short
  /// for the ray to cross the equatorial plane twice, to turn twice, or to pass infinity and come back.
  void expand(const T& u, const T& rate, RadialStep<T>& step) const {
    step.u[0] = u;
    step.u[1] = rate;
    fill_series(step.u);
    const T log2_error = approx_log2(abs(u) + abs(rate) * timescale_) + kLog2Tolerance;
    step.duration = approx_exp2(min(log2_safe_step(step.u, log2_error), log2_timescale_ + 0.75));
  }

  /// Bounds a ray without tracing it. The ray cannot reach a barrier in u at which u′² would be negative. If
  /// u″ ≤ −ω²u all the way up to that barrier, then u reaches 0 within π/ω, by Sturm's comparison theorem.
  FlyBy<T> fly_by(const Photon<T>& photon, const T& u) const {
    const T barrier_u = photon.energy / (sqrt(abs(linear_)) - 2.0 * photon.energy);
    const T rate2 = square(photon.energy) +
                    square(barrier_u) * (linear_ + barrier_u * (2.0 * photon.k + 0.5 * barrier_u * cubic_));
    const T frequency2 = -(linear_ + barrier_u * (quadratic_ + barrier_u * max(cubic_, 0.0)));
    const auto turns = u < barrier_u && rate2 < 0.0 && frequency2 > 0.0;
    return {select(turns, barrier_u, kNever), select(turns, kPi / sqrt(frequency2), kNever)};
  }

 private:
  static constexpr double kLog2Tolerance = -52;

  template <std::size_t kTerms>
  void fill_series(std::array<T, kTerms>& u) const {
    // NOLINTNEXTLINE(misc-const-correctness): the instances with spin assign it.
    std::array<T, kTerms - 2> coefficient;  // The series of u″/u.
    in_pairs<kTerms - 2>([&](auto k, auto count) {
      std::array<T, count> terms = square_terms<k, count>(u);
      if constexpr (kSpins) {
        unrolled<count>(
            [&](auto i) { coefficient[k + i] = mul_add(cubic_, terms[i], quadratic_ * u[k + i]); });
        if constexpr (k == 0) coefficient[0] = coefficient[0] + linear_;
        terms = product_terms<k, count>(u, coefficient);
      } else {
        unrolled<count>([&](auto i) { terms[i] = mul_add(quadratic_, terms[i], linear_ * u[k + i]); });
      }
      unrolled<count>([&](auto i) { u[k + i + 2] = terms[i] * kTwiceIntegrated<k + i>; });
    });
  }

  T linear_, quadratic_, cubic_;
  T log2_timescale_, timescale_;
};

/// With spin, the radial equation has a turning point inside the inner horizon, from which a ray would come
/// out again. Near |a| = 1 one step can span both the fall and the return, which would hide the capture. This
/// ends such a step just before the turning point.
template <class T>
void stop_before_bounce(MaskOf<T> active, double capture_u, RadialStep<T>& step) {
  auto suspect = active && step.u[1] >= 0.0;
  if (!any(suspect)) return;
  suspect = suspect && power_sum<21>(step.duration, [&](auto k) { return max(step.u[k], 0.0); }) >= capture_u;
  if (!any(suspect)) return;
  suspect = suspect && slope_at(step.u, step.duration) < 0.0;
  if (!any(suspect)) return;
  T inbound = 0.0;
  T width = step.duration;
  for (int halving = 0; halving < 20; ++halving) {
    width = 0.5 * width;
    inbound = select(slope_at(step.u, inbound + width) >= 0.0, inbound + width, inbound);
  }
  step.duration = select(suspect && value_at(step.u, inbound) >= capture_u, inbound, step.duration);
}

/// Returns the time at which u reaches 0, in a step that starts above 0 and ends at `end_u` ≤ 0.
template <class T>
T time_of_escape(const RadialStep<T>& step, const T& end_u) {
  T time = step.duration * step.u[0] / (step.u[0] - end_u);
  // u″ is 0 at the root, so Newton's method converges cubically, and only its last round needs every term.
  const auto slope = derivative_of(step.u);
  const auto leading_terms = [&](const auto& series) {
    return power_sum<12>(time, [&](auto k) { return series[k]; });
  };
  for (int i = 0; i < 2; ++i) time = time - leading_terms(step.u) / leading_terms(slope);
  time = time - value_at(step.u, time) / value_at(slope, time);
  return time;
}

}  // namespace geodesic::internal
