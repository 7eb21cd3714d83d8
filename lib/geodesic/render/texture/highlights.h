// Finds the few texels of a panorama that are far brighter than the rest, such as those of a sun.
#pragma once

#include "geodesic/render/texture/spherical_quad.h"
#include "geodesic/render/texture/texture.h"

namespace geodesic::internal {

struct Highlight {
  Vec3 direction;
  Point center;  ///< In texels, from the top left corner.
  SphericalQuad corners;
  double radius;       ///< The distance from `direction` to the farthest corner.
  double narrow_side;  ///< The smaller of the texel's width and height, in radians.
  /// The texel's solid angle over that between its corners, whose sides are great circles.
  double area_ratio;
  Rgb excess;  ///< The light above the ceiling.
};

struct Highlights {
  float ceiling = 0;
  std::vector<Highlight> texels;
};

/// Returns the texels above a ceiling, which is 8 times the panorama's mean or as much higher as leaves at
/// most 4096 of them. There are none unless the brightest is at least 4 times as bright as that ceiling.
Highlights find_highlights(const Texture& panorama);

}  // namespace geodesic::internal
