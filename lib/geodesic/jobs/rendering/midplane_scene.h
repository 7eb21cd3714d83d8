#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Returns the scene with a thin disk in place of its volume's midplane, or nothing if it has no such volume.
/// Traced rays pass through a volume, so this scene tells where they first cross its gas.
std::optional<SceneSettings> with_midplane_as_disk(SceneSettings scene);

}  // namespace geodesic::internal
