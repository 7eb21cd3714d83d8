#pragma once

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// The point at which rays start, at φ = 0 in Boyer-Lindquist coordinates, and the factors that turn a
/// viewing direction into a photon's momentum there.
///
/// A photon that the observer sees along the unit vector (right, up, forward), with an energy of 1, has
///   E = lapse + drag·right,  (X, Y) = (right_scale·right, up_scale·up),  u′ = inward_scale·forward.
/// Here E is its energy at infinity, u = 1/r, a prime is a derivative in Mino time, and (X, Y) is that
/// derivative of the unit vector from the hole. Nothing is divided by E, which can vanish inside the
/// ergosphere.
struct Observer {
  double sin_inclination = 1;
  double cos_inclination = 0;
  /// For an observer at infinity, (right, up) is the ray's offset on the sky, in M, and `forward` is 1.
  bool distant = true;
  double inverse_radius = 0;
  double lapse = 1;
  double drag = 0;
  double right_scale = 1;
  double up_scale = 1;
  double inward_scale = 1;
  /// Whether φ and t are ingoing coordinates (ingoing.h), so that the observer may be inside the horizon.
  bool ingoing = false;
  /// Such an observer falls, and has E = lapse + drag·right − fall_speed·forward and
  /// u′ = inward_scale·(forward − fall_speed).
  double fall_speed = 0;
};

Observer distant_observer(double inclination_degrees);

/// Returns the zero-angular-momentum observer (ZAMO) of Bardeen, Press and Teukolsky (1972), facing the hole.
/// The radius must be outside the horizon.
Observer zero_angular_momentum_observer(double spin, double radius, double inclination_degrees);

/// Returns the observer who has fallen from rest at infinity without angular momentum (Doran 2000), facing
/// the hole. The radius must be outside the inner horizon.
Observer falling_observer(double spin, double radius, double inclination_degrees);

/// Returns the observer's right, up and forward axes, in Cartesian coordinates whose +z is the spin axis.
Axes axes_facing_hole(const Observer& observer);

}  // namespace geodesic::internal
