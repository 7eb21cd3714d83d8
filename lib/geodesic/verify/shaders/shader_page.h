// Assembles the web page that runs an exported shader.
#pragma once

#include "geodesic/base/image/image.h"
#include "geodesic/verify/shaders/shader_text.h"

namespace geodesic::internal {

/// Returns a WebGL2 page that runs the scene's shader and checks its bits against `expected`, the four
/// channels from the CPU.
std::string shader_page(const SceneSettings& scene, ShaderOutput output, const Image& expected);

}  // namespace geodesic::internal
