#pragma once

#include "geodesic/base/image/stored_image.h"

namespace geodesic::internal {

/// Returns the display transform that the scene embedded in the file `holder` gives to `image`. The files
/// that the scene names need not exist any more, unless a track animates its style.
Display embedded_display(const StoredImage& holder, const Image& image);

}  // namespace geodesic::internal
