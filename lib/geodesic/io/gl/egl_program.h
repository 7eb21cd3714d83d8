// Compiles and links a user's shader in the current OpenGL context, and lists the uniforms of the result.
#pragma once

#include <GLES3/gl31.h>

#include "geodesic/io/gl/shader_source.h"

namespace geodesic::internal {

/// Returns the compiler's messages, as ExpandedShader::cite_lines gives them, or nothing if the variant
/// compiles.
std::optional<std::string> compile_errors(const ShaderSource& source, const ShaderVariant& variant);

/// Links a variant that compiles, and makes it the current program.
GLuint use_program(const ShaderSource& source, const ShaderVariant& variant);

/// A uniform that the driver has kept.
struct ActiveUniform {
  std::string name;  ///< For an array, it has no index.
  GLenum type;
  GLint length;    ///< For an array, this counts the elements up to the last one that the shader uses.
  GLint location;  ///< It is −1 in a uniform block.
  GLint block;     ///< It is −1 outside a uniform block, as are the following layout values.
  GLint offset, array_stride, matrix_stride, is_row_major;
};

std::vector<ActiveUniform> active_uniforms(GLuint program);

bool is_sampler(const ActiveUniform& uniform);

/// Returns one element of an array, or the uniform itself if it is not an array.
ActiveUniform element_of(GLuint program, ActiveUniform array, int index);

}  // namespace geodesic::internal
