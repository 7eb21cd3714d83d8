#pragma once

#include "geodesic/scene/settings.h"

namespace geodesic::internal {

/// Values that are each in range, but impossible together.
struct Conflict {
  std::string path;
  std::string cause;
};

std::optional<Conflict> find_conflict(const SceneSettings& scene);

/// The parts of that which concern the sky, and halftones and paper.
std::optional<Conflict> sky_conflict(const SceneSettings& scene);
std::optional<Conflict> print_conflict(const SceneSettings& scene);

}  // namespace geodesic::internal
