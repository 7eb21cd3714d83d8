// Automatic exposure.
#pragma once

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/render/tracing/run.h"

namespace geodesic::internal {

/// Returns the radiance that an automatic exposure shows as white, or 1 if the scene's exposure is fixed. It
/// comes from small renders of its own, and so is the same for any size, region or order of frames.
double metered_white(const SceneSettings& scene, const Run& run);

}  // namespace geodesic::internal
