// Models what a shader's ray does if the shader has a common fault: another law of bending, or steps of the
// first order. It is a model of the Cartesian march p″ = −3h²p/r⁵ around a hole without spin, where every ray
// stays in one plane. The independent variable is the angle that the ray has swept in that plane.
#pragma once

#include <optional>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// The faults of a march. With all of them at 0, its paths are Schwarzschild geodesics.
struct MarchFaults {
  double newtonian = 0;       ///< The strength of a further force, −p/r³.
  double extra_bending = 0;   ///< The force has 3(1 + this) in place of 3.
  double constant_speed = 0;  ///< This is 1 if the velocity is normalised after each step.
  /// A method of the first order solves p′ = v + c₁·dt·a and v′ = a + c₂·dt·(∂a/∂p)v, its modified equation
  /// (Hairer, Lubich and Wanner 2006, chapter IX). Euler's method has c₁ = c₂ = −1/2. These are the parts of
  /// c₁·dt and c₂·dt that are fixed, and those that are proportional to r.
  double position_fixed = 0, position_per_radius = 0;
  double velocity_fixed = 0, velocity_per_radius = 0;

  bool operator==(const MarchFaults&) const = default;
};

/// A ray as it leaves the camera. Lengths are in M.
struct MarchedRay {
  Vec3 outwards;  ///< These two are unit vectors in its plane: from the hole to the camera, and across that.
  Vec3 sideways;
  double inverse_radius;
  double radial_speed;      ///< It is positive outwards.
  double angular_momentum;  ///< This is h, the length of p × p′.

  /// Returns the unit vector from the hole to the ray's crossing of the equatorial plane with this order.
  Vec3 crossing_direction(int order) const;
  /// Returns 1/r at that crossing, which is negative if the ray has escaped by then. There is nothing if it
  /// has been captured.
  std::optional<double> inverse_radius_at_crossing(int order, const MarchFaults& faults) const;
  /// Returns the direction in which it escapes, if it does.
  std::optional<Vec3> sky(const MarchFaults& faults) const;
};

}  // namespace geodesic::internal
