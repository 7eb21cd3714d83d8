#pragma once

#include <string>
#include <vector>

#include "geodesic/io/pictures/image_formats.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// Returns warnings about the values of a finished rendering: of pixels that are infinite or NaN, and of
/// channels that hold nothing.
std::vector<std::string> result_warnings(const Rendering& rendering);

/// Warns if a picture in janskys is too faint for a file of this format.
std::vector<std::string> display_warnings(const Rendering& rendering, const ImageFormat& format,
                                          const std::filesystem::path& path);

}  // namespace geodesic::internal
