// The four-velocities of gas in analytic models, in Carter's frame.
#pragma once

#include "geodesic/physics/spacetime/carter_frame.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {

template <class T>
struct GasVelocity {
  FourVector<T> vector;
  MaskOf<T> exists;  ///< It is false where the motion would take the speed of light. The vector is then that
                     ///< of the frame itself.
};

/// Scales a vector to a four-velocity.
template <class T>
GasVelocity<T> normalized_velocity(const FourVector<T>& v) {
  const T norm = -minkowski_product(v, v);
  const auto exists = norm > 1e-8 * square(v.t) && v.t > 0.0;
  const T scale = select(exists, inverse_sqrt(max(norm, 1e-200)), 0.0);
  return {{select(exists, scale * v.t, 1.0), scale * v.r, scale * v.theta, scale * v.phi}, exists};
}

/// Gas that circles the spin axis as fast as an equatorial orbit of the same r does.
template <class T>
GasVelocity<T> keplerian_velocity(const CarterFrame<T>& frame) {
  return normalized_velocity(
      frame.from_boyer_lindquist({1.0, 0.0, 0.0, orbit_angular_velocity(frame.spin, T(sqrt(frame.radius)))}));
}

/// The same outside the ISCO. Inside it, the gas falls at a fixed θ with the energy and the angular momentum
/// that it had there (Cunningham 1975; Broderick and Loeb 2006).
template <class T>
GasVelocity<T> orbiting_or_falling_velocity(const CarterFrame<T>& frame, double isco) {
  const CarterFrame<T> last_orbit(frame.spin, max(frame.radius, isco), frame.cos_theta);
  const GasVelocity<T> orbiting = keplerian_velocity(last_orbit);
  FourVector<T> falling = frame.momentum_around(last_orbit.constants_of(orbiting.vector));
  falling.r =
      select(frame.radius < isco, -sqrt(max(T(-1.0 - minkowski_product(falling, falling)), 0.0)), 0.0);
  const GasVelocity<T> result = normalized_velocity(falling);
  return {result.vector, result.exists && orbiting.exists};
}

}  // namespace geodesic::internal
