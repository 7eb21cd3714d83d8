// Describes the keys of a scene for a form. This has the facts of the JSON Schema, with units and lists kept
// apart.
#pragma once

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/scene/document.h"

namespace geodesic::internal {

/// Returns the sections, their kinds and their keys, and the paths of the keys that people change most often.
/// Units, ranges and defaults are in the scene's unit of length. The viewer's schema.js gives the form of the
/// result.
Json key_descriptions(const SceneSettings& scene);

/// Returns an object with the path of each key that has no effect on the scene, and the reason.
Json unused_key_reasons(const SceneSettings& scene);

}  // namespace geodesic::internal
