#pragma once

#include <string>
#include <vector>

#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// Returns warnings about the values of a finished rendering: of pixels that are infinite or NaN, and of
/// channels that hold nothing.
std::vector<std::string> result_warnings(const Rendering& rendering);

}  // namespace geodesic::internal
