#pragma once

#include "geodesic/api/scene.h"

namespace cli {

/// Warns on stderr of each key that has no effect on the scene's picture.
void warn_of_unused_keys(const geodesic::Scene& scene);

}  // namespace cli
