// Motion blur for stars, which are so small that separate instants would show as beads.
#pragma once

#include <vector>

#include "geodesic/render/motion/image_tracker.h"
#include "geodesic/render/styles/color/projection.h"
#include "geodesic/render/styles/color/star_search.h"

namespace geodesic::internal {

/// Cuts each image into a row of fainter ones, about a pixel apart, along its motion. The tracker covers half
/// of the time that the images stand for.
std::vector<StarImage> as_trails(const std::vector<StarImage>& images, const ImageTracker& tracker,
                                 const Projection& projection);

}  // namespace geodesic::internal
