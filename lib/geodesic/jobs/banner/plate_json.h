// Describes a moving plate for the script of a web banner.
#pragma once

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/scene/document.h"

namespace geodesic::internal {

/// Returns the Plate of script/plate.js, apart from its shaders. The scene must have passed `check_banner`.
Json plate_json(const SceneSettings& scene, Isa isa, std::vector<std::string>& warnings);

}  // namespace geodesic::internal
