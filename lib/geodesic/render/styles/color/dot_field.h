// Draws the images of dots, which are stars whose sizes are given in pixels.
#pragma once

#include "geodesic/base/math/point_tree.h"
#include "geodesic/render/sky/sky_stack.h"
#include "geodesic/render/styles/color/projection.h"
#include "geodesic/render/styles/color/shading.h"

namespace geodesic::internal {

/// One image of a dot. `sum` is what it adds to all pixels together, in the sky's blend space.
struct DotImage {
  Vec3 view;
  Rgb sum;
  double radius = 0;  ///< In pixels.
};

/// The images of a sky stack's dots, ready to be drawn.
class DotField {
 public:
  /// A dot's light grows with the lens's magnification up to this limit, as its size stays the same.
  static constexpr double kMostMagnification = 16;

  /// Returns how far any of the stack's dots reaches from its centre, in pixels.
  static double reach_of(const SkyStack& stack);

  DotField() = default;
  DotField(std::vector<DotImage> images, BlendSpace space, const Projection& projection);

  /// Adds the dots to the sky's light. `views` holds the view vector of each pixel.
  void draw(std::span<const Vec3> views, std::span<PixelLight> pixels) const;

 private:
  std::vector<DotImage> images_;
  PointTree tree_;
  BlendSpace space_ = BlendSpace::linear;
  double pixel_length_ = 0;
  double reach_ = 0;
};

}  // namespace geodesic::internal
