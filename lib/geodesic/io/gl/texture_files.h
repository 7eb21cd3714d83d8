// Reads the pictures that a shader samples. Their values are those that the files store, with no change of
// colour space: an 8-bit code is code/255.
#pragma once

#include <array>

#include "geodesic/io/gl/capture.h"

namespace geodesic::internal {

/// One --texture of a job.
struct TextureBinding {
  std::string name;
  std::vector<std::filesystem::path> files;  ///< There are six if the path has {face}, and otherwise one.
  std::string origin;                        ///< The start of a message about it.
};

/// Parses the job's textures, without reading their files.
std::vector<TextureBinding> texture_bindings(const ShaderJob& job);

/// RGBA floats, row by row.
struct TexelGrid {
  int width = 0;
  int height = 0;
  std::vector<float> values = {};
};

/// Returns the picture with its bottom row first, so that it stands upright in texture coordinates.
TexelGrid read_flat_texture(const TextureBinding& texture);

/// Returns OpenGL's faces +X, −X, +Y, −Y, +Z and −Z, each with its top row first. A single picture may be a
/// strip of six faces, a cross, one face for all sides, or else a panorama.
std::array<TexelGrid, 6> read_cube_texture(const TextureBinding& texture);

}  // namespace geodesic::internal
