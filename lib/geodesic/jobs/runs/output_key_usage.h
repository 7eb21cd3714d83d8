#pragma once

#include "geodesic/jobs/runs/file_request.h"

namespace geodesic::internal {

/// Returns the rules for the keys that this request does not use, although another request for the same scene
/// could: those for other formats of output, and those of a film if this is a still.
std::vector<UnusedKeys> keys_unused_by(const FileRequest& request, const SceneSettings& scene);

}  // namespace geodesic::internal
