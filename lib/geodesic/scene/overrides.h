#pragma once

#include "geodesic/scene/document.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {

/// List items go by index, or by their `name`. A new type drops the keys that only the old one has,
/// and a preset drops those that it fills in.
void apply_override(const Override& change, Document& document);

}  // namespace geodesic::internal
