// Carries the direction of polarisation along a ray of the Kerr metric, without parallel transport.
//
// For a photon k and a vector f at right angles to it, κ = (A − iB)(r − ia cos θ) is constant along the ray
// (Walker and Penrose 1970). In Carter's frame, A = k⁰f¹ − k¹f⁰ and B = k³f² − k²f³. The vector whose κ is
// real is therefore one and the same all along the ray, and Q and U are measured from it. This is called the
// ray's basis.
#pragma once

#include "geodesic/physics/spacetime/carter_frame.h"
#include "geodesic/physics/spacetime/observer.h"
#include "geodesic/physics/transfer/stokes.h"

namespace geodesic::internal {

/// How gas sees a ray, relative to a direction of its own such as that of its magnetic field.
template <class T>
struct RayInGas {
  T energy;     ///< The photon's energy in the gas over that at the camera, which is 1/g.
  T cos_angle;  ///< The cosine of the angle between the ray and the direction.
  /// Q/I and U/I, in the ray's basis, of light that is wholly polarised at right angles to the direction.
  T q, u;
};

/// All vectors are in `frame`. `velocity` is the gas's four-velocity, and only the part of `direction` at
/// right angles to it counts.
template <class T>
RayInGas<T> ray_in_gas(const CarterFrame<T>& frame, const FourVector<T>& photon,
                       const FourVector<T>& velocity, const FourVector<T>& direction) {
  constexpr double kTiny = 1e-200;
  const T energy = max(T(-minkowski_product(photon, velocity)), 1e-12);
  const T along_time = minkowski_product(direction, velocity);
  const T along_ray = minkowski_product(photon, direction) / energy;
  const T length2 = max(mul_add(along_time, along_time, minkowski_product(direction, direction)), kTiny);
  // This vector is at right angles to the ray, and differs from the projected direction by a multiple of the
  // ray.
  const FourVector<T> across = {
      mul_add(along_ray, velocity.t, direction.t), mul_add(along_ray, velocity.r, direction.r),
      mul_add(along_ray, velocity.theta, direction.theta), mul_add(along_ray, velocity.phi, direction.phi)};
  const T a = photon.t * across.r - photon.r * across.t;
  const T b = photon.phi * across.theta - photon.theta * across.phi;
  const T a_cos = frame.spin * frame.cos_theta;
  const T real = a * frame.radius - b * a_cos;
  const T minus_imaginary = a * a_cos + b * frame.radius;
  const T over_norm = 1.0 / (square(real) + square(minus_imaginary) + kTiny);
  return {energy, min(max(T((along_ray - along_time) * inverse_sqrt(length2)), -1.0), 1.0),
          (square(minus_imaginary) - square(real)) * over_norm, -2.0 * real * minus_imaginary * over_norm};
}

/// Converts light from its ray's basis to that of a distant observer, with north along the projected spin
/// axis. (x, y) is the ray's place on the sky, in M. There, north has κ = y − i(x + a sin ι) for the
/// inclination ι.
inline Stokes on_the_sky(const Stokes& light, double spin, const Observer& observer, double x, double y) {
  return turned_towards(light, y, -(x + spin * observer.sin_inclination));
}

}  // namespace geodesic::internal
