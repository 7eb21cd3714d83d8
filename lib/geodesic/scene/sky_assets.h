#pragma once

#include <filesystem>

#include "geodesic/scene/document.h"
#include "geodesic/scene/settings.h"

namespace geodesic::internal {

/// Checks the sky of a scene in the color style, finds and hashes the files that it and the disk name, and
/// reads the catalogues. It also fills in the captions. Pictures are decoded when it is rendered.
void prepare_sky(SceneSettings& scene, const Document& document);

}  // namespace geodesic::internal
