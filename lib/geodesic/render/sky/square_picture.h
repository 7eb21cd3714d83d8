// The pictures of sprites and billboards, prepared for blending in any space and with any factors.
#pragma once

#include "geodesic/render/sky/layer_shader.h"

namespace geodesic::internal {

/// A picture that is stretched over the square from −1 to 1. Its texels are in the sky's blend space, and are
/// premultiplied unless the blend is `factors`.
class SquarePicture {
 public:
  SquarePicture(const SpritePicture& keys, BlendMode blend, const LayerContext& context);

  /// Returns the height over the width that the picture had before it was stretched.
  double height_over_width() const { return height_over_width_; }

  /// Adds a fragment for each of the taps from `first` up to `end` that sees the picture. The picture is
  /// tangent to the sky at `axes.forward`, and `half_sides` holds half its width and half its height.
  void add_fragments(const SkyTaps& taps, std::size_t first, std::size_t end, const Axes& axes,
                     Point half_sides, Rgba tint, std::vector<Fragment>& fragments) const;

 private:
  double height_over_width_ = 1;
  std::shared_ptr<const Texture> colors_;
  /// This is opaque everywhere, so filtering it gives the part of a footprint that the square covers.
  std::shared_ptr<const Texture> outline_;
};

}  // namespace geodesic::internal
