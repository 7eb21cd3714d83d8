#pragma once

#include "geodesic/scene/conflicts.h"

namespace geodesic::internal {

/// Fills in each {section.key} of the captions, and leaves other braces as they are.
std::optional<Conflict> quote_captions(SceneSettings& scene);

}  // namespace geodesic::internal
