#pragma once

#include "geodesic/render/brightness.h"
#include "geodesic/render/tiles.h"

namespace geodesic::internal {

/// Traces one ray through each pixel's centre, and returns the data channels of `groups` in their fixed
/// order. If `grey` is given, it gets the brightness of the same rays.
std::vector<Channel> trace_centers(const Brightness& brightness, const Frame& frame,
                                   const std::vector<std::string>& groups, Plane* grey, Stage stage);

}  // namespace geodesic::internal
