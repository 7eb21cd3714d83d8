// Solves the equation of direction.h in closed form, which is faster than stepping it. The unit vector n runs
// along a great circle at the rate ω = √(p² + a²E²n_z²), while that circle precesses about the spin axis at
// the rate −La²E²/(ω₁(ω + ω₁)). Here ω₁² = p² + a²E², and p² is the larger root of
//   p⁴ − (Q + L² − a²E²)p² − a²E²Q = 0.
// Both rates are integrated as power series in the deviation of n_z² from its mean. The series are used only
// where a²E² < p²/4.
#pragma once

#include "geodesic/physics/geodesics/reference/direction.h"

namespace geodesic::internal {

/// A photon's angular position at one Mino time, without the frame dragging.
template <class T>
struct AngularPosition {
  Vector<T> n;
  T precession_angle;  ///< The angle by which `n` has yet to be rotated about the spin axis.
  T cos2_integral;     ///< The integral of cos²θ over Mino time, from the camera.
};

/// The closed-form solution for one photon. The photon and the observer must outlive it.
template <class T>
class Precession {
 public:
  Precession(const Photon<T>& photon, const Observer& observer) : photon_(photon), observer_(observer) {
    const T spin_energy2 = square(photon.spin_energy);
    const T b = photon.q_plus_l2 - spin_energy2;
    p2_ = 0.5 * (sqrt(b * b + 4.0 * spin_energy2 * photon.carter) + b);
    converges_ = b > 0.0 && 4.0 * spin_energy2 < p2_ && p2_ > 0x1p-500;
  }

  /// The lanes for which `at` is accurate.
  MaskOf<T> converges() const { return converges_; }

  [[gnu::noinline, gnu::flatten]] AngularPosition<T> at(const T& time) const {
    const T spin_energy2 = square(photon_.spin_energy);
    const T polar_rate = sqrt(p2_ + spin_energy2);
    const T precession_scale = -photon_.angular_momentum * spin_energy2 / polar_rate;
    const Circle circle = circle_of(spin_energy2, polar_rate, precession_scale);
    const T mean_rate = sqrt(p2_ + spin_energy2 * circle.mean);
    const T inverse_mean_rate = 1.0 / mean_rate;
    const T modulation = spin_energy2 * square(inverse_mean_rate);
    // Newton's method finds the angle along the circle. The error starts under 0.06, and each round squares
    // it and divides it by 16, so the early rounds need few terms.
    const T phase = time * mean_rate;
    T angle = phase;
    angle = angle - newton_step(moments_to<kTerms / 4>(circle, angle), modulation, phase);
    angle = angle - newton_step(moments_to<kTerms / 2 + 2>(circle, angle), modulation, phase);
    const Moments<kTerms> moments = moments_to<kTerms>(circle, angle);
    const T root = sqrt(mul_add(modulation, moments.deviation, 1.0));
    // The last step is so small that the other two integrals follow it linearly.
    const T excess = root_series<0>(moments, modulation) - phase;
    const auto [sin, cos] = sincos(T(angle - excess * root));
    const T ratio = polar_rate * inverse_mean_rate;
    return {{observer_.sin_inclination * cos + circle.tangent[0] * sin, circle.tangent[1] * sin,
             observer_.cos_inclination * cos + circle.tangent[2] * sin},
            precession_scale * square(inverse_mean_rate) *
                (precession_series(moments, modulation, ratio) - excess / (root + ratio)),
            circle.mean * time +
                (root_series<1>(moments, modulation) - excess * moments.deviation) * inverse_mean_rate};
  }

 private:
  static constexpr std::size_t kTerms = 16;

  /// The Taylor coefficients of 1/√(1 + x).
  static constexpr std::array<double, 24> kInverseSqrtSeries = [] {
    std::array<double, 24> terms = {1};
    for (std::size_t k = 1; k < terms.size(); ++k)
      terms[k] = terms[k - 1] * (0.5 / static_cast<double>(k) - 1);
    return terms;
  }();

  /// The great circle. At an angle δ along it, n_z² = mean + deviation, where the deviation is
  /// in_phase·cos 2δ + quadrature·sin 2δ.
  struct Circle {
    Vector<T> tangent;
    T mean, in_phase, quadrature;
  };

  /// The integrals over δ of the powers of the deviation, and the deviation at their upper limit.
  template <std::size_t kHighest>
  struct Moments {
    std::array<T, kHighest + 1> of_power;
    T deviation;
  };

  Circle circle_of(const T& spin_energy2, const T& polar_rate, const T& precession_scale) const {
    const double cos_theta = observer_.cos_inclination;
    const T rate = sqrt(p2_ + spin_energy2 * (cos_theta * cos_theta));
    const T inverse_rate = 1.0 / rate;
    const T up = photon_.n_rate_up * inverse_rate;
    const T right =
        (photon_.n_rate_right - precession_scale / (rate + polar_rate) * observer_.sin_inclination) *
        inverse_rate;
    const T tangent_z = up * observer_.sin_inclination;
    return {{up * -cos_theta, right, tangent_z},
            0.5 * (cos_theta * cos_theta + tangent_z * tangent_z),
            0.5 * (cos_theta * cos_theta - tangent_z * tangent_z),
            tangent_z * cos_theta};
  }

  template <std::size_t kHighest>
  static Moments<kHighest> moments_to(const Circle& circle, const T& angle) {
    const auto [sin, cos] = sincos(T(2.0 * angle));
    Moments<kHighest> moments;
    moments.deviation = circle.in_phase * cos + circle.quadrature * sin;
    T at_start = 0.5 * circle.quadrature;
    T at_end = 0.5 * (circle.quadrature * cos - circle.in_phase * sin);
    const T amplitude2 = square(circle.mean);
    moments.of_power[0] = angle;
    moments.of_power[1] = at_start - at_end;
    unrolled<kHighest - 1>([&](auto k) {
      at_start = at_start * circle.in_phase;
      at_end = at_end * moments.deviation;
      moments.of_power[k + 2] = mul_add(amplitude2 * ((k + 1.0) / (k + 2.0)), moments.of_power[k],
                                        (at_start - at_end) * (1 / (k + 2.0)));
    });
    return moments;
  }

  /// Returns the integral over δ of deviation^kPower/s, where s = √(1 + modulation·deviation).
  template <std::size_t kPower, std::size_t kHighest>
  static T root_series(const Moments<kHighest>& moments, const T& modulation) {
    return power_sum<kHighest>(modulation, [&](auto k) {
      constexpr double kCoefficient = kInverseSqrtSeries[k];
      return kCoefficient * moments.of_power[k + kPower];
    });
  }

  template <std::size_t kHighest>
  static T newton_step(const Moments<kHighest>& moments, const T& modulation, const T& phase) {
    return (root_series<0>(moments, modulation) - phase) * sqrt(mul_add(modulation, moments.deviation, 1.0));
  }

  /// Returns the integral over δ of f = 1/(s(s + ratio)). Since (s² − ratio²)f = 1 − ratio/s, each Taylor
  /// coefficient of f follows from the next higher one.
  static T precession_series(const Moments<kTerms>& moments, const T& modulation, const T& ratio) {
    const T gap = square(ratio) - 1.0;
    T term = 0.0;
    T sum = 0.0;
    unrolled<kInverseSqrtSeries.size() - 1>([&](auto step) {
      constexpr std::size_t kPower = kInverseSqrtSeries.size() - 2 - step;
      constexpr double kCoefficient = kInverseSqrtSeries[kPower + 1];
      term = mul_add(gap, term, ratio * -kCoefficient);
      if constexpr (kPower < kTerms) sum = mul_add(sum, modulation, term * moments.of_power[kPower]);
    });
    return sum;
  }

  const Photon<T>& photon_;
  const Observer& observer_;
  T p2_;
  MaskOf<T> converges_;
};

}  // namespace geodesic::internal
