// Applies `--set KEY.PATH=VALUE` to a scene's JSON, before the scene is read from it.
#pragma once

#include "geodesic/scene/document.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {

/// A path selects an item of a list by its index or its `name`. Changing a section's type removes the keys
/// that only the old type has, and setting a preset removes the keys that it fills in. Returns the path
/// of the key, with an index for each item.
std::string apply_override(const Override& change, Document& document);

}  // namespace geodesic::internal
