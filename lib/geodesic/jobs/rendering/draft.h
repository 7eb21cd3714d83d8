// Makes scenes that render quickly, and look much like the originals.
#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Returns the scene at its present time, without motion blur or extra samples.
SceneSettings quickly_sampled(SceneSettings scene);

/// Does the same, and also gives up the data channels and any detail that the scene's size cannot show.
SceneSettings draft_of(SceneSettings scene);

}  // namespace geodesic::internal
