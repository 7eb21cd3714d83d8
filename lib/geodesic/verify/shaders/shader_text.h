// Assembles the source of an exported fragment shader.
#pragma once

#include <string>

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Whether the shader writes where each ray hits the disk, the direction in which it reaches the sky, or a
/// colour for a screen.
enum class ShaderOutput { hit, sky, color };

/// Returns the quantities that the shader writes to R, G, B and A, by their names in `--channels`.
std::array<std::string, 4> columns_of(ShaderOutput output);

/// Returns the shader, in GLSL ES 3.00. The scene's solver must be the twin of a shader.
std::string shader_for(const SceneSettings& scene, ShaderOutput output);

}  // namespace geodesic::internal
