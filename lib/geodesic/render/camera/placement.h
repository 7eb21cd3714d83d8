// Places and aims a camera by Cartesian vectors, as shaders and game engines do. The coordinates are
// x = r sin θ cos φ, y = r sin θ sin φ and z = r cos θ, for the Boyer-Lindquist r, θ and φ.
#pragma once

#include "geodesic/base/core/conflict.h"
#include "geodesic/base/core/fields.h"
#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// Which of a vector's three numbers runs along the spin axis.
enum class UpAxis { z, y };

/// The keys `position`, `look_at`, `up` and `up_axis`. An empty list stands for a vector that was not given.
struct Placement {
  std::vector<double> position;
  std::vector<double> look_at = {0, 0, 0};
  std::vector<double> up;
  UpAxis up_axis = UpAxis::z;

  FieldTable fields();
  /// Checks the vectors apart from each other. The functions below need a placement that passes.
  std::optional<Conflict> conflict() const;

  /// These convert between the user's three numbers and coordinates whose z is the spin axis.
  Vec3 in_hole_frame(const std::vector<double>& numbers) const;
  std::vector<double> numbers_of(Vec3 vector) const;

  /// Returns the camera's axes in the frame `facing`, which faces the hole from a distance of `radius`. There
  /// are none if the camera is at its target, or looks along its `up`.
  std::optional<Axes> aim(const Axes& facing, double radius) const;
};

}  // namespace geodesic::internal
