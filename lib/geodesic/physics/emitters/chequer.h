// The colours of a chequered disk, which tell where each part of a picture comes from.
#pragma once

#include <string>
#include <vector>

#include "geodesic/base/color/srgb.h"

namespace geodesic::internal {

/// The part of the disk that a ray has met, and how it got there.
struct DiskPart {
  bool is_top;  ///< Whether it is the face on the +z side.
  bool is_far;  ///< Whether it is in the half that lies away from the camera.
  int order;
};

/// Returns the colour of the part's light squares. Direct light from the top is warm, and from the underside
/// cool.
Srgb chequer_color(const DiskPart& part);

/// Returns the name and the colour of each part that a camera at this inclination, in degrees, can see.
std::vector<std::pair<std::string, Srgb>> chequer_key(double inclination);

}  // namespace geodesic::internal
