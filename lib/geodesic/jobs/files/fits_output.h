// Encodes a measured picture as a FITS file, the image format of astronomy.
#pragma once

#include "geodesic/render/styles/flux/measurement.h"
#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Returns the file's bytes. The primary image is the brightness, and each data channel is an extension. All
/// have world coordinates.
std::string fits_of(const Measurement& measurement, const SceneSettings& scene,
                    const std::filesystem::path& path);

}  // namespace geodesic::internal
