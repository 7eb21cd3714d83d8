// Writes the vertex shader that gives a fragment shader its inputs, for one triangle that covers the picture.
#pragma once

#include "geodesic/io/gl/glsl_tokens.h"

namespace geodesic::internal {

/// The name of the vec2 attribute that holds the triangle's corners.
inline constexpr const char* kCornerAttribute = "captured_corner";

/// Returns the name of the uniform that holds the value of an input, if the user has given it one.
std::string uniform_for_input(std::string name);

/// Each input gets as much of (u, v, 0, 1) as it holds, where u and v run from 0 to 1 across the picture. One
/// that `uniforms` names is constant instead. `version` is the #version directive.
std::string vertex_stage(const std::string& version, std::span<const Declaration> declarations,
                         const std::vector<std::string>& uniforms);

}  // namespace geodesic::internal
