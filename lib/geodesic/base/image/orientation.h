#pragma once

#include "geodesic/base/image/image.h"

namespace geodesic::internal {

/// Turns and mirrors an image that is stored with this Exif orientation, so that it is upright. Codes other
/// than 2 to 8 leave it as it is.
Image upright(Image image, int orientation);

}  // namespace geodesic::internal
