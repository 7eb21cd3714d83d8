// Gives the samplers and the images of a linked OpenGL program their textures.
#pragma once

#include <map>

#include "geodesic/io/gl/egl_program.h"

namespace geodesic::internal {

struct BoundTexture {
  GLuint id;
  int width, height;
};

/// Gives each sampler a texture unit of its own, and the picture that the job names for it. One without a
/// picture reads black. An image2D without a picture gets zeros, at the job's size. Returns the textures by
/// the names of their uniforms. `program` must be in use.
std::map<std::string, BoundTexture> bind_textures(GLuint program, const ShaderJob& job,
                                                  const ShaderSource& source);

}  // namespace geodesic::internal
