#pragma once

#include "geodesic/render/texture/texture.h"

namespace geodesic::internal {

/// Resamples an OpenEXR cube map, a column of six square faces, as a panorama that is four faces wide. It
/// comes out as OpenEXR's latitude-longitude map of the same environment would.
Texture panorama_of_cube_map(const Texture& faces);

}  // namespace geodesic::internal
