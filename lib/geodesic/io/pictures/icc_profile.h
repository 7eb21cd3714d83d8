// Reads ICC colour profiles (ICC.1:2022, versions 2 and 4).
#pragma once

#include <string_view>

#include "geodesic/base/color/color_encoding.h"

namespace geodesic::internal {

/// Returns the encoding of a grey profile, or of an RGB profile that has a matrix and curves. Any profile of
/// sRGB gives the default encoding. It throws for other profiles, and for damaged ones.
ColorEncoding encoding_of_icc_profile(std::string_view profile);

}  // namespace geodesic::internal
