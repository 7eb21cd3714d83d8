// The Kerr metric in Boyer-Lindquist coordinates (t, r, θ, φ), with G = c = M = 1 and signature (−, +, +, +).
// It is written here once, for plain numbers and for SIMD vectors. Equation numbers are those of Bardeen,
// Press and Teukolsky (1972). The formulas hold outside the outer horizon.
#pragma once

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {

/// The components of a vector or of a covector.
template <class T>
struct FourVector {
  T t, r, theta, phi;
};

/// The distance from either horizon to r = 1, for |spin| ≤ 1.
inline double horizon_half_gap(double spin) { return sqrt((1 - spin) * (1 + spin)); }

/// Δ = r² − 2r + a² (eq. 2.3), factored so that it does not cancel near the horizon.
template <class T>
T kerr_delta(double spin, const T& radius) {
  return (radius - 1.0 - horizon_half_gap(spin)) * (radius - 1.0 + horizon_half_gap(spin));
}

/// The metric at one point.
template <class T>
class KerrMetric {
 public:
  /// `polar` holds the sine and the cosine of θ.
  KerrMetric(double spin, const T& radius, const SinCos<T>& polar)
      : a_(spin),
        r_(radius),
        sin2_(square(polar.sin)),
        a2_sin2_(square(T(spin * polar.sin))),
        sigma_(square(radius) + square(T(spin * polar.cos))) {}

  /// For a point of a path, which knows only cos θ.
  KerrMetric(double spin, const T& radius, const T& cos_theta)
      : a_(spin),
        r_(radius),
        sin2_(max(T(1.0 - square(cos_theta)), kTiny)),
        a2_sin2_(spin * spin * sin2_),
        sigma_(square(radius) + spin * spin * square(cos_theta)) {}

  double spin() const { return a_; }
  const T& radius() const { return r_; }
  const T& sin2_theta() const { return sin2_; }

  /// Σ = r² + a²cos²θ (eq. 2.3).
  const T& sigma() const { return sigma_; }
  T delta() const { return kerr_delta(a_, r_); }
  /// A = (r² + a²)² − a²Δ sin²θ (eq. 2.3).
  T big_a() const { return square(r2_plus_a2()) - a2_sin2_ * delta(); }

  /// The lapse √(ΣΔ/A) (eq. 2.5): proper time over coordinate time for an observer with no angular momentum.
  T lapse() const { return sqrt(sigma_) * sqrt(delta()) / sqrt(big_a()); }

  /// −g(v, v) for v = (1, 0, 0, Ω), from eq. 2.1. It is 1/(uᵗ)² for matter that circles at dφ/dt = Ω.
  T circular_norm(const T& angular_velocity) const {
    return 1.0 - square(angular_velocity) * r2_plus_a2() * sin2_ -
           2.0 * r_ / sigma_ * square(T(1.0 - a_ * angular_velocity * sin2_));
  }

  /// −Σ g^μν p_μ q_ν (eq. 2.2) for the covectors p = (−e₁, 0, 0, l₁) and q = (−e₂, 0, 0, l₂).
  T scaled_inverse_product(const T& e1, const T& l1, const T& e2, const T& l2) const {
    return (r2_plus_a2() * e1 - a_ * l1) / max(delta(), kTiny) * (r2_plus_a2() * e2 - a_ * l2) -
           (l1 / sin2_ - a_ * e1) * (l2 - a_ * e2 * sin2_);
  }

  /// Δ sin²θ, the common denominator of `scaled_inverse_product`.
  T product_denominator() const { return max(delta(), kTiny) * sin2_; }

  /// The numerator that goes with it. A kernel can then share one division between several products.
  T product_numerator(const T& e1, const T& l1, const T& e2, const T& l2) const {
    return (r2_plus_a2() * e1 - a_ * l1) * (r2_plus_a2() * e2 - a_ * l2) * sin2_ -
           max(delta(), kTiny) * (l1 - a_ * e1 * sin2_) * (l2 - a_ * e2 * sin2_);
  }

  /// g^μν p_μ q_ν (eq. 2.2) for any two covectors.
  T inverse_product(const FourVector<T>& p, const FourVector<T>& q) const {
    return (delta() * p.r * q.r + p.theta * q.theta - scaled_inverse_product(-p.t, p.phi, -q.t, q.phi)) /
           sigma_;
  }

 private:
  /// Keeps the divisions finite on the axis and on the horizon.
  static constexpr double kTiny = 1e-30;

  T r2_plus_a2() const { return square(r_) + a_ * a_; }

  double a_;
  T r_, sin2_, a2_sin2_, sigma_;
};

}  // namespace geodesic::internal
