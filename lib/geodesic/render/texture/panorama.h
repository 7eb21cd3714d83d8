// Samples an equirectangular panorama so that its brightest texels keep their light.
//
// A mipmap is exact only on average: the light of one texel depends on where it falls between the pixels'
// centres. So the highlights are cut off and integrated over each pixel's outline, and the mipmap has the
// rest.
#pragma once

#include "geodesic/render/texture/highlight_grid.h"
#include "geodesic/render/texture/pixel_outlines.h"

namespace geodesic::internal {

class Panorama {
 public:
  /// `axes` are those of the panorama, in the frame of the outlines.
  Panorama(const Texture& texture, const Axes& axes) : Panorama(texture, find_highlights(texture), axes) {}

  /// Returns the colour of a filter tap in one of the pixels of `outlines`, which may be null. `direction` is
  /// in the panorama's own frame, and `blur` is the filter's width in radians.
  Rgba sample(Vec3 direction, double blur, const PixelOutlines* outlines, std::uint32_t pixel) const;

 private:
  Panorama(Texture texture, Highlights highlights, const Axes& axes);

  bool is_one_texel(Vec3 direction, const SphericalQuad& corners) const;
  Rgb mean_excess(std::span<const Highlight* const> highlights, const SphericalQuad& corners) const;
  double tent_weight(const Highlight& highlight, Point place) const;

  Texture whole_;
  HighlightGrid highlights_;
  Texture rest_;  ///< This is the texture without the excess of its highlights.
  Axes axes_;
  double texel_diagonal_;  ///< In radians, at the equator.
};

}  // namespace geodesic::internal
