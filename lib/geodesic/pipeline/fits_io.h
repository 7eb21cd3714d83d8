#pragma once

#include "geodesic/render/measurement.h"
#include "geodesic/scene/settings.h"

namespace geodesic::internal {

/// The brightness, then an extension for each channel, all with world coordinates.
std::string fits_of(const Measurement& measurement, const SceneSettings& scene);

}  // namespace geodesic::internal
