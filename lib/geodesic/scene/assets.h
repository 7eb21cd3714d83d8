// Opens the external files that a scene refers to: its sound, textures, catalogues and tables.
#pragma once

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/scene/document.h"

namespace geodesic::internal {

/// Lists the keys of this scene that can name a file. The entries point into `scene`.
std::vector<AssetUse> assets_of(SceneSettings& scene);

/// Returns a warning for each file of which a part was left out.
std::vector<std::string> asset_warnings(SceneSettings scene);

/// Lists every file that the scene and its inner scenes name, whether or not their styles read it.
std::vector<FileRole> files_named_in(const SceneSettings& scene);

/// Finds each file that the scene names, checks or records its hash, and parses it. Pictures are decoded only
/// when the scene is rendered.
void open_assets(SceneSettings& scene, const Document& document);

}  // namespace geodesic::internal
