// Interpolates the keys of a glTF animation (glTF 2.0 specification, appendix C).
#pragma once

#include <vector>

#include "geodesic/base/math/quaternion.h"

namespace geodesic::internal {

/// A property that changes with time. A vector is stored as the vector part of a quaternion.
struct GltfCurve {
  enum class Interpolation { linear, step, cubic_spline };

  Interpolation interpolation = Interpolation::linear;
  bool is_rotation = false;
  std::vector<double> times;  ///< They rise. A constant has none, and one value.
  /// A cubic spline has three values for each time: the slope before it, the value, and the slope after it.
  std::vector<Quaternion> values;

  Quaternion at(double seconds) const;
};

}  // namespace geodesic::internal
