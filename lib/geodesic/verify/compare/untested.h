// Finds what a comparison with a scene could not test, so that a pass does not claim too much.
#pragma once

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/verify/diff/comparison.h"

namespace geodesic::internal {

/// Returns a note for each image order up to 2 that the candidate could lack and still pass, and one for the
/// channels that the tolerance does not judge.
std::vector<std::string> untested_parts(const SceneSettings& scene, const Diff& diff);

}  // namespace geodesic::internal
