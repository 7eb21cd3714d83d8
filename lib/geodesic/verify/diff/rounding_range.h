// A rounded value could have come from any in a small range. These helpers let a comparison allow for that.
#pragma once

#include "geodesic/base/image/image.h"

namespace geodesic::internal {

/// The lowest and the highest value of R, G, B and A at each pixel, over several versions of an image. All
/// images must have one size, and start with those four channels.
class RoundingRange {
 public:
  explicit RoundingRange(const Image& first) : lowest_(first), highest_(first) {}

  void include(const Image& image);
  /// Returns the first image, with each colour and alpha moved as near to `target` as the range allows.
  Image nearest_to(const Image& target) const;

 private:
  Image lowest_, highest_;
};

/// Moves each of R, G, B and A of an image of half floats to one end of the range that it stands for: up if
/// its bit in `corner` is set, and otherwise down. The image's other channels are dropped.
Image half_rounding_limit(const Image& halves, unsigned corner);

}  // namespace geodesic::internal
