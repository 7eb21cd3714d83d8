#pragma once

#include "geodesic/verify/diff/regions.h"
#include "geodesic/verify/diff/tolerance.h"

namespace geodesic::internal {

/// The user's options for comparing two images.
struct DiffSettings {
  /// These names say what the channels hold, in order. If the list is empty, channels are matched by their
  /// own names.
  std::vector<std::string> channels = {};
  ToleranceSettings tolerance = {};
  std::optional<Size> size = {};  ///< A raw file has no header, so its size is given here.
  bool bottom_up = true;          ///< This is true if a raw file stores its bottom row first.
  bool fit = false;               ///< Whether to fit the scene to a candidate that fails.
  bool needs_grade =
      true;  ///< If this is false, a candidate is graded only if the tolerance depends on that.
};

}  // namespace geodesic::internal
