#pragma once

#include "geodesic/scene/conflicts.h"

namespace geodesic::internal {

/// Integrates the scene's system, if it has one that is not yet integrated, and puts it in the world at the
/// clock's time.
std::optional<Conflict> place_system(SceneSettings& scene);

/// In place of the checks on a lone hole's camera.
std::optional<Conflict> system_conflict(const SceneSettings& scene);

}  // namespace geodesic::internal
