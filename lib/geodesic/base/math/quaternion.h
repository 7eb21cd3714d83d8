// Quaternions, as rotations in three dimensions.
#pragma once

#include "geodesic/base/math/elementary.h"
#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

struct Quaternion {
  Vec3 vector;
  double scalar = 1;

  /// The anticlockwise rotation about a unit axis, in right-handed coordinates.
  static Quaternion about(Vec3 axis, double degrees) {
    const auto [sin, cos] = sincos_degrees(degrees / 2);
    return {sin * axis, cos};
  }

  /// The product rotates by `b` first, and then by `a`.
  friend Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {a.scalar * b.vector + b.scalar * a.vector + cross(a.vector, b.vector),
            a.scalar * b.scalar - dot(a.vector, b.vector)};
  }
  friend Quaternion operator+(const Quaternion& a, const Quaternion& b) {
    return {a.vector + b.vector, a.scalar + b.scalar};
  }
  friend Quaternion operator*(double scale, const Quaternion& a) {
    return {scale * a.vector, scale * a.scalar};
  }

  double norm() const { return sqrt(squared_length(vector) + square(scalar)); }

  /// Rotates a vector. The quaternion may have any norm but 0.
  Vec3 rotated(Vec3 v) const {
    return v + 2 / (squared_length(vector) + square(scalar)) * cross(vector, cross(vector, v) + scalar * v);
  }
};

/// Turns from one rotation to another at a steady rate, the shorter way round (Shoemake 1985).
inline Quaternion slerp(Quaternion from, Quaternion to, double share) {
  from = 1 / from.norm() * from;
  to = (dot(from.vector, to.vector) + from.scalar * to.scalar < 0 ? -1 : 1) / to.norm() * to;
  const double angle = 2 * atan2((to + -1 * from).norm(), (to + from).norm());
  if (angle < 1e-9) return from;
  return 1 / sincos(angle).sin * (sincos((1 - share) * angle).sin * from + sincos(share * angle).sin * to);
}

}  // namespace geodesic::internal
