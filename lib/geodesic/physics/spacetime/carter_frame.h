// Carter's orthonormal frame of the Kerr metric (Carter 1968). A photon's momentum and its
// Walker-Penrose constant are simplest in it, so polarised light is computed there.
#pragma once

#include "geodesic/physics/spacetime/metric.h"

namespace geodesic::internal {

/// The product of two vectors that are given in an orthonormal frame.
template <class T>
T minkowski_product(const FourVector<T>& p, const FourVector<T>& q) {
  return mul_add(p.r, q.r, mul_add(p.theta, q.theta, mul_add(p.phi, q.phi, -(p.t * q.t))));
}

/// The energy at infinity and the angular momentum about the spin axis.
template <class T>
struct OrbitConstants {
  T energy, angular_momentum;
};

/// The frame at one point outside the horizon and off the axis. Its one-forms are
///   √(Δ/Σ) (dt − a sin²θ dφ),  √(Σ/Δ) dr,  √Σ dθ,  (sin θ/√Σ) ((r² + a²) dφ − a dt).
/// The member functions return the components of vectors in this frame.
template <class T>
struct CarterFrame {
  /// Nearer to the axis than this sin²θ, rounding hides the direction in which a ray moves.
  static constexpr double kLeastSin2 = 1e-12;

  CarterFrame(double a, const T& r, const T& cosine) : spin(a), radius(r), cos_theta(cosine) {
    const KerrMetric<T> metric(a, r, cosine);
    const T delta = max(metric.delta(), 1e-12);
    sigma = metric.sigma();
    sin2_theta = max(metric.sin2_theta(), kLeastSin2);
    over_root_sigma = inverse_sqrt(sigma);
    over_root_delta = inverse_sqrt(delta);
    over_sin_theta = inverse_sqrt(sin2_theta);
    root_delta = delta * over_root_delta;
    sin_theta = sin2_theta * over_sin_theta;
  }

  T r2_plus_a2() const { return mul_add(radius, radius, spin * spin); }

  /// The part along t and φ of the momentum that has these constants.
  FourVector<T> momentum_around(const OrbitConstants<T>& orbit) const {
    return {(orbit.energy * r2_plus_a2() - spin * orbit.angular_momentum) * over_root_delta * over_root_sigma,
            0.0, 0.0,
            (orbit.angular_momentum * over_sin_theta - spin * orbit.energy * sin_theta) * over_root_sigma};
  }

  /// The inverse of `momentum_around`.
  OrbitConstants<T> constants_of(const FourVector<T>& momentum) const {
    const T boosted = root_delta * momentum.t;
    const T turned = sin_theta * momentum.phi;
    return {(boosted + spin * turned) * over_root_sigma,
            (spin * sin2_theta * boosted + r2_plus_a2() * turned) * over_root_sigma};
  }

  /// A photon's momentum towards the camera. The rates are the derivatives of 1/r and cos θ in Mino time,
  /// which runs backwards from the camera.
  FourVector<T> photon(const OrbitConstants<T>& orbit, const T& inward_rate, const T& height_rate) const {
    const FourVector<T> around = momentum_around(orbit);
    return {around.t, inward_rate * square(radius) * over_root_delta * over_root_sigma,
            height_rate * over_sin_theta * over_root_sigma, around.phi};
  }

  /// Converts a vector from Boyer-Lindquist coordinates.
  FourVector<T> from_boyer_lindquist(const FourVector<T>& v) const {
    const T root_sigma = sigma * over_root_sigma;
    return {root_delta * over_root_sigma * (v.t - spin * sin2_theta * v.phi),
            root_sigma * over_root_delta * v.r, root_sigma * v.theta,
            sin_theta * over_root_sigma * (r2_plus_a2() * v.phi - spin * v.t)};
  }

  /// Converts a vector from ingoing Kerr-Schild coordinates, whose dt and dφ exceed those of Boyer and
  /// Lindquist by 2r dr/Δ and a dr/Δ.
  FourVector<T> from_kerr_schild(const FourVector<T>& v) const {
    const T r_over_delta = v.r * square(over_root_delta);
    return from_boyer_lindquist(
        {v.t - 2.0 * radius * r_over_delta, v.r, v.theta, v.phi - spin * r_over_delta});
  }

  double spin;
  T radius, cos_theta;
  T sigma, sin2_theta, sin_theta, root_delta;
  T over_root_sigma, over_root_delta, over_sin_theta;
};

}  // namespace geodesic::internal
