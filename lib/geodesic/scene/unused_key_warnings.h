#pragma once

#include <string>
#include <vector>

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Returns a warning for each key that has no effect on the render, if the scene's file gives it a value
/// other than its default, or `--set` or a track changes it. `request_rules` are those that follow from the
/// outputs and flags of the run.
std::vector<std::string> unused_key_warnings(const SceneSettings& scene,
                                             const std::vector<UnusedKeys>& request_rules = {});

}  // namespace geodesic::internal
