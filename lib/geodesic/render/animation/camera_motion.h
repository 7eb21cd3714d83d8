#pragma once

#include <functional>
#include <optional>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// A camera's place and lens, in the coordinates of its file.
struct CameraSample {
  Vec3 position;
  Vec3 forward, up;                    ///< These are unit vectors.
  std::optional<double> vertical_fov;  ///< In degrees.
};

/// The motion of a camera that was read from a file.
struct CameraMotion {
  /// The times of the first and the last key. They are frame numbers if `counts_frames`, and otherwise
  /// seconds.
  double first_time = 0, last_time = 0;
  bool counts_frames = false;
  std::optional<double> frame_rate;
  bool has_field_of_view = false;
  /// Returns the camera at any time. It stands still before the first key and after the last.
  std::function<CameraSample(double)> at;
};

}  // namespace geodesic::internal
