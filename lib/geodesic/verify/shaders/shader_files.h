// Exports a scene as a GLSL shader that gives the same bits on a GPU as its float32 solver gives on the CPU.
#pragma once

#include <filesystem>
#include <span>

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/render/tracing/run.h"
#include "geodesic/verify/shaders/shader_text.h"

namespace geodesic::internal {

/// Returns the scene unchanged if its solver is the twin of a shader. Otherwise it gets twin or marcher if
/// one of them can trace it, and else kerr_twin.
SceneSettings with_shader_solver(const SceneSettings& scene);

/// Traces on the CPU the R, G, B and A that a shader of data should produce.
Image expected_of_shader(const SceneSettings& scene, ShaderOutput output, const Run& run);

/// Writes all the files or none: the shader for .frag and .glsl, and a web page that runs it for .html.
void save_shader(const SceneSettings& scene, ShaderOutput output,
                 std::span<const std::filesystem::path> paths, const Run& run);

}  // namespace geodesic::internal
