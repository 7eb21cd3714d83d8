#pragma once

#include "geodesic/texture/texture.h"

namespace geodesic::internal {

/// The plane convolved with one colour of a picture that is `size` frame widths wide, at up to 1024 pixels a
/// side. The sum of the pixels is kept.
Plane spread_by(const Texture& picture, double Rgb::*color, double size, const Plane& plane, int width,
                int height);

}  // namespace geodesic::internal
