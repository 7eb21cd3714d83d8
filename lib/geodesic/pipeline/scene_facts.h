#pragma once

#include "geodesic/diff/image_pair.h"
#include "geodesic/pipeline/run.h"
#include "geodesic/scene/settings.h"

namespace geodesic::internal {

/// Traces the pair's pixel centres.
SceneFacts facts_of(const SceneSettings& scene, const ImagePair& pair, const Run& run);

}  // namespace geodesic::internal
