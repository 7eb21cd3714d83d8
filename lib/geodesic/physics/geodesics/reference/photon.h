// Turns a viewing direction into a photon's constants of motion in the Kerr metric (Carter 1968) and its
// initial conditions. Here and in the other headers of this folder, a is the spin, u = 1/r, and n is the unit
// vector from the hole to the photon. A prime is a derivative in Mino time (Mino 2003), which runs backwards
// from the camera. docs/physics.md lists the equations of motion.
#pragma once

#include "geodesic/base/math/scalar.h"
#include "geodesic/physics/geodesics/reference/problem.h"

namespace geodesic::internal {

/// The constants are scaled so that the camera measures an energy of 1. T is a number or a SIMD vector.
template <class T>
struct Photon {
  T energy;                   ///< The energy at infinity, E.
  T angular_momentum;         ///< The angular momentum about the spin axis, L = λE.
  T carter;                   ///< The Carter constant, Q = ηE².
  T spin_energy;              ///< aE
  T q_plus_l2;                ///< Q + L²
  T k;                        ///< K = Q + (L − aE)²
  T n_rate_right, n_rate_up;  ///< n′ at the camera, along its right and up axes.
  T inward_rate;              ///< u′ at the camera.
};

/// Returns the photon that the observer sees in the direction (right, up, forward); see Observer. Q is
/// derived from the polar equation of motion (Bardeen, Press and Teukolsky 1972, eqs. 2.9 and 2.10).
template <class T>
Photon<T> launch(const ReferenceProblem& problem, T right, T up, T forward) {
  const Observer& observer = problem.observer;
  if (!observer.distant) {
    const T inverse_length = 1.0 / sqrt(right * right + up * up + forward * forward);
    right = right * inverse_length;
    up = up * inverse_length;
    forward = forward * inverse_length;
  }
  Photon<T> photon;
  photon.energy = observer.lapse + observer.drag * right;
  photon.n_rate_right = observer.right_scale * right;
  photon.n_rate_up = observer.up_scale * up;
  photon.inward_rate = observer.inward_scale * forward;
  if (observer.ingoing) {
    photon.energy = photon.energy - observer.fall_speed * forward;
    photon.inward_rate = observer.inward_scale * (forward - observer.fall_speed);
  }
  photon.spin_energy = problem.spin * photon.energy;

  const T& x = photon.n_rate_right;
  const T& y = photon.n_rate_up;
  const T& ae = photon.spin_energy;
  const double cos2 = observer.cos_inclination * observer.cos_inclination;
  photon.angular_momentum = -x * observer.sin_inclination;
  photon.carter = y * y + (x - ae) * (x + ae) * cos2;
  photon.q_plus_l2 = x * x + y * y - ae * ae * cos2;
  photon.k = y * y + square(x + ae * observer.sin_inclination);
  return photon;
}

/// Returns whether a photon that is seen at or inside the horizon did not come from our universe. One that
/// did has crossed the horizon forwards in time, which takes E(r₊² + a²) > aL, where r₊² + a² = 2r₊.
template <class T>
MaskOf<T> comes_from_elsewhere(const ReferenceProblem& problem, const Photon<T>& photon) {
  return T(problem.observer.inverse_radius * problem.outer_horizon) >= 1.0 &&
         2 * problem.outer_horizon * photon.energy <= problem.spin * photon.angular_momentum;
}

}  // namespace geodesic::internal
