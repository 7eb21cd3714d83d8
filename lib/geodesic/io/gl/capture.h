// Runs a GLSL fragment or compute shader off screen and reads back its output, so that it can be compared
// with a render.
#pragma once

#include <filesystem>

#include "geodesic/base/files/file_plan.h"
#include "geodesic/base/image/image.h"

namespace geodesic::internal {

/// What a shader's own program would give it. Each member holds the values of a flag of `capture`.
struct ShaderInputs {
  std::vector<std::string> uniforms = {};  ///< NAME=NUMBER,NUMBER,…
  std::vector<std::string> defines = {};   ///< NAME or NAME=VALUE
  std::vector<std::string> textures = {};  ///< NAME=FILE
  std::vector<std::string> include_dirs = {};
  std::string probe = {};             ///< LINE:EXPRESSION or FILE:LINE:EXPRESSION, or else empty.
  std::filesystem::path folder = {};  ///< The paths of textures and of include folders count from here.
};

/// A shader, with the image size and the inputs to run it with.
struct ShaderJob {
  std::string source;
  std::string name;  ///< The shader's path. Messages use it, and includes are sought beside it.
  int width = 0;
  int height = 0;
  ShaderInputs inputs = {};
};

/// Whether the path's extension is that of a shader.
bool is_shader_file(const std::filesystem::path& path);

/// Reads a shader file. The size comes from a comment "// size: WIDTHxHEIGHT" in it, and defaults to 800×450.
ShaderJob read_shader(const std::filesystem::path& path, ShaderInputs inputs = {});

/// Returns the shader's file, the files that it includes and those of its textures.
std::vector<FileRole> files_read_by(const ShaderJob& job);

struct Capture {
  Image image;  ///< R, G, B and A hold the four floats that the shader wrote, with the top row first.
  std::string driver;
  std::vector<std::string> warnings =
      {};  ///< Reasons to doubt that the image is what the shader's author sees.
};

/// Runs the shader once for each pixel. It needs an EGL driver but no display.
Capture capture(const ShaderJob& job);

}  // namespace geodesic::internal
