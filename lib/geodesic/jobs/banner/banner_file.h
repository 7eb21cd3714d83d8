// Writes the moving plate as a web page, or as a script for another page. The code that runs in the browser
// is in script/.
#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Whether the path's extension is that of a page or a script.
bool is_banner(const std::filesystem::path& path);

/// Returns why the scene cannot be a banner, or nothing if it can.
std::optional<std::string> why_no_banner(const SceneSettings& scene);

/// Returns the page or the script, as the path's extension says.
std::string banner_text(const SceneSettings& scene, const std::filesystem::path& path,
                        std::vector<std::string>& warnings);

}  // namespace geodesic::internal
