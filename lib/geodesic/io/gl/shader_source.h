// Turns a user's fragment shader into a complete GLSL program, and formats the compiler's messages about it.
// This is all text processing, and needs no OpenGL driver.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace geodesic::internal {

struct ShaderStages {
  std::string vertex;
  std::string fragment;  ///< Its line numbers match those of the user's file.
  bool is_gles = true;   ///< This is true for OpenGL ES, and false for desktop OpenGL.
};

/// Builds both stages from a fragment shader. If the shader has mainImage but no main, this adds Shadertoy's
/// definitions and a main function. The vertex stage makes each vec2 input run from 0 to 1 across the image.
ShaderStages stages_of(std::string_view source);

/// Returns the size that a comment "// size: WIDTHxHEIGHT" in the source states, if there is one.
std::optional<std::pair<int, int>> size_in(const std::string& source);

/// Rewrites a driver's log so that each message begins with `name` and a line number, and is followed by that
/// line of the source.
std::string cite_lines(const std::string& log, const std::string& source, const std::string& name);

}  // namespace geodesic::internal
