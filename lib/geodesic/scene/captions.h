#pragma once

#include "geodesic/scene/conflicts.h"

namespace geodesic::internal {

/// Fills in each {section.key} of the captions, and leaves other braces as they are.
std::optional<Conflict> quote_captions(SceneSettings& scene);

/// The same for the title of a figure. Braces also mark its subscripts, so those that name no key stay.
std::string quoted_title(const std::string& title, SceneSettings scene);

}  // namespace geodesic::internal
