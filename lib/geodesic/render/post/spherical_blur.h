#pragma once

#include "geodesic/base/image/image.h"
#include "geodesic/base/math/point.h"

namespace geodesic::internal {

/// Blurs an equirectangular panorama by letting its light diffuse over the sphere, which conserves the light
/// and has no seam. `deviation` holds the standard deviations along parallels and along meridians, in
/// radians.
Channel blurred_on_sphere(const Channel& panorama, int width, int height, Point deviation);

}  // namespace geodesic::internal
