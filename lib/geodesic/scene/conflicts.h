#pragma once

#include "geodesic/scene/settings.h"

namespace geodesic::internal {

/// Values that are each in range, but impossible together.
struct Conflict {
  std::string path;
  std::string cause;
};

std::optional<Conflict> find_conflict(const SceneSettings& scene);

/// The part of that which concerns halftones and paper.
std::optional<Conflict> print_conflict(const SceneSettings& scene);

}  // namespace geodesic::internal
