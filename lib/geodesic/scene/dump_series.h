// Connects a simulation's keys with its files.
#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Lists the dumps that the disk names, if it is a simulation. Unless `has_spin`, it takes the hole's spin
/// from the first. A series sets the film's natural duration.
std::optional<Conflict> open_dump_series(SceneSettings& scene, bool has_spin);

/// Opens the dump for the scene's time, which is one for each frame.
std::optional<Conflict> select_dump(SceneSettings& scene);

/// Checks the hole's spin against that dump's.
std::optional<Conflict> dump_spin_conflict(const SceneSettings& scene);

}  // namespace geodesic::internal
