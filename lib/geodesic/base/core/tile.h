#pragma once

#include <algorithm>

namespace geodesic::internal {

/// A rectangle of pixels. Columns count from the left of the picture and rows from its top.
struct Tile {
  int left, top, width, height;

  bool is_empty() const { return width <= 0 || height <= 0; }

  Tile grown_by(int margin) const {
    return {left - margin, top - margin, width + 2 * margin, height + 2 * margin};
  }

  /// The pixels that lie in both rectangles.
  Tile clipped_to(const Tile& other) const {
    const int x = std::max(left, other.left);
    const int y = std::max(top, other.top);
    return {x, y, std::min(left + width, other.left + other.width) - x,
            std::min(top + height, other.top + other.height) - y};
  }
};

/// The pixels that were cut out of a picture, and the size of that picture.
struct Crop {
  Tile region;
  int full_width, full_height;
};

}  // namespace geodesic::internal
