// A scene at one time. Its tracks have set their keys, and it remembers what these were.
#pragma once

#include "geodesic/scene/conflicts.h"

namespace geodesic::internal {

/// Checks the tracks of a scene that has just been read, and sets it to its own time.
std::optional<Conflict> prepare_animation(SceneSettings& scene);

/// Throws if the keys are impossible together then.
SceneSettings at_time(SceneSettings scene, double seconds);
SceneSettings at_frame(const SceneSettings& scene, int frame);

/// With the keys as they were written.
SceneSettings at_rest(SceneSettings scene);

/// With the keys as they are now, and neither tracks nor sound.
SceneSettings frozen(SceneSettings scene);

}  // namespace geodesic::internal
