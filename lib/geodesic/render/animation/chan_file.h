// Reads the .chan files in which Nuke, Blender and match-moving programs exchange a camera's motion.
#pragma once

#include <string>
#include <string_view>

#include "geodesic/render/animation/camera_motion.h"

namespace geodesic::internal {

/// Reads the rows "frame tx ty tz rx ry rz [vertical field of view]", with angles in degrees.
/// `rotation_order` names the axes in the order in which the rotations are applied, as in "ZXY". Errors name
/// the file as `source`.
CameraMotion read_chan(std::string_view text, const std::string& rotation_order, const std::string& source);

}  // namespace geodesic::internal
