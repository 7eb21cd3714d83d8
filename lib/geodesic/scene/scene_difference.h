// Compares the JSON of two scenes.
#pragma once

#include <vector>

#include "geodesic/scene/document.h"

namespace geodesic::internal {

/// Whether two JSON values are equal, whatever the order of their keys.
bool have_same_values(const Json& a, const Json& b);

/// Returns arguments of `--set` that turn the keys of one scene into those of another. They name single keys
/// where that works, and otherwise whole sections. `--set` cannot remove a section, so one that is gone is
/// emptied.
std::vector<std::string> assignments_between(const Json& from, const Json& to);

}  // namespace geodesic::internal
