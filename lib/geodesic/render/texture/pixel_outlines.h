// Tells a texture which part of the sky each pixel covers.
#pragma once

#include <cstdint>
#include <optional>

#include "geodesic/render/texture/spherical_quad.h"

namespace geodesic::internal {

struct PixelOutline {
  SphericalQuad corners;  ///< Neighbouring pixels share their corners, so the outlines leave no gaps.
  /// The solid angle between the corners over the pixel's own. It differs from 1 if the pixel's sides curve.
  double area_ratio = 1;
};

/// The outlines of a set of pixels, in the sky's frame. Few are ever needed, so they are computed on demand.
class PixelOutlines {
 public:
  virtual ~PixelOutlines() = default;

  /// Returns a bound on the distance between any two directions in the pixel. There is none if the pixel has
  /// no simple outline, because it lies at an edge or the lens distorts it strongly.
  virtual std::optional<double> diameter(std::uint32_t pixel) const = 0;
  /// The pixel must have a diameter.
  virtual PixelOutline outline(std::uint32_t pixel) const = 0;
};

}  // namespace geodesic::internal
