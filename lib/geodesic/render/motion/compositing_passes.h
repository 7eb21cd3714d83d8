// The data channels that a compositor needs: an ST map of the lens, and motion vectors.
#pragma once

#include <vector>

#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// Returns the channels of those passes that the scene asks for, filled in where the stage needs them.
std::vector<NamedChannel> compositing_passes(const SceneSettings& scene, const RenderContext& context,
                                             Stage stage);

/// Returns how far the faster parts of the picture move while the shutter is open, in pixels.
double blur_length(const SceneSettings& scene, const RenderContext& context);

}  // namespace geodesic::internal
