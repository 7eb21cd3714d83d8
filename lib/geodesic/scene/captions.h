// Replaces placeholders such as {camera.inclination} in captions and titles with the scene's values.
#pragma once

#include "geodesic/scene/conflicts.h"

namespace geodesic::internal {

/// Fills in each {section.key} and {derived.name} in the captions and annotations, and leaves other braces as
/// they are. A placeholder that names no key is a conflict.
std::optional<Conflict> expand_captions(SceneSettings& scene);

/// Fills in the placeholders in a figure's title. Braces also mark subscripts there, so those that name no
/// key are kept.
std::string expand_title(const std::string& title, SceneSettings scene);

}  // namespace geodesic::internal
