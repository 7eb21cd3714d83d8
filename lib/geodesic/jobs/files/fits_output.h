// Encodes a measured picture as a FITS file, the image format of astronomy.
#pragma once

#include "geodesic/render/styles/flux/measurement.h"
#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Returns the file's bytes. The primary image is the brightness, and each data channel is an extension. All
/// have world coordinates.
/// With `only_frequency`, an index into the measurement's spectrum, the file holds that frequency alone.
std::string fits_of(const Measurement& measurement, std::optional<std::size_t> only_frequency,
                    const SceneSettings& scene, const std::filesystem::path& path);

}  // namespace geodesic::internal
