#pragma once

#include "geodesic/scene/document.h"

namespace geodesic::internal {

/// Returns the text of a scene file, changed as little as possible so that it holds `scene`. Comments and
/// layout stay, apart from those inside a value that is removed. Throws if the text, which messages call
/// `source`, is not JSON.
std::string updated_text(const std::string& text, const std::string& source, const Json& scene);

}  // namespace geodesic::internal
