// Reads the text at the start of a Radiance picture (.hdr). Each function takes the first bytes of the file.
#pragma once

#include <string_view>

#include "geodesic/base/color/color_encoding.h"

namespace geodesic::internal {

/// Returns the encoding that undoes every EXPOSURE and COLORCORR line, and converts from the last PRIMARIES
/// line. It throws if one of these lines is malformed.
ColorEncoding radiance_encoding(std::string_view file);

/// Returns the Exif orientation that corresponds to the file's order of scanlines.
int radiance_orientation(std::string_view file);

}  // namespace geodesic::internal
