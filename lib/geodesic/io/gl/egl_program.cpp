#include "geodesic/io/gl/egl_program.h"

#include <array>

#include "geodesic/base/core/error.h"
#include "geodesic/io/gl/vertex_stage.h"

namespace geodesic::internal {
namespace {

std::string log_of(GLuint object, decltype(glGetShaderInfoLog) read_log) {
  std::array<char, 8192> log{};
  read_log(object, log.size(), nullptr, log.data());
  return log.data();
}

GLuint compiled_stage(GLenum stage, const std::string& text) {
  const GLuint shader = glCreateShader(stage);
  const char* characters = text.c_str();
  glShaderSource(shader, 1, &characters, nullptr);
  glCompileShader(shader);
  return shader;
}

bool has_compiled(GLuint shader) {
  GLint status = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &status);
  return status != 0;
}

GLuint compiled_main_stage(const ShaderSource& source, const ShaderVariant& variant) {
  return compiled_stage(source.is_compute() ? GL_COMPUTE_SHADER : GL_FRAGMENT_SHADER,
                        source.main_stage(variant));
}

}  // namespace

std::optional<std::string> compile_errors(const ShaderSource& source, const ShaderVariant& variant) {
  const GLuint shader = compiled_main_stage(source, variant);
  if (has_compiled(shader)) return std::nullopt;
  return source.expanded().cite_lines(log_of(shader, glGetShaderInfoLog));
}

GLuint use_program(const ShaderSource& source, const ShaderVariant& variant) {
  const std::string name = source.expanded().files[0].string();
  const GLuint program = glCreateProgram();
  glAttachShader(program, compiled_main_stage(source, variant));
  if (!source.is_compute()) {
    const GLuint vertex = compiled_stage(GL_VERTEX_SHADER, source.vertex_stage());
    if (!has_compiled(vertex))
      throw Error("{}: no vertex shader could be made for its inputs:\n{}", name,
                  log_of(vertex, glGetShaderInfoLog));
    glAttachShader(program, vertex);
    glBindAttribLocation(program, 0, kCornerAttribute);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0)
    throw Error("{}: does not link:{}", name,
                source.expanded().cite_lines(log_of(program, glGetProgramInfoLog)));
  glUseProgram(program);
  return program;
}

std::vector<ActiveUniform> active_uniforms(GLuint program) {
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  std::vector<ActiveUniform> uniforms;
  for (GLint i = 0; i < count; ++i) {
    const auto index = static_cast<GLuint>(i);
    const auto property = [&](GLenum which) {
      GLint value = 0;
      glGetActiveUniformsiv(program, 1, &index, which, &value);
      return value;
    };
    std::array<char, 1025> characters{};
    GLint length = 0;
    GLenum type = 0;
    glGetActiveUniform(program, index, characters.size(), nullptr, &length, &type, characters.data());
    std::string name = characters.data();
    if (name.ends_with("[0]")) name.resize(name.size() - 3);
    uniforms.push_back({name, type, length, glGetUniformLocation(program, name.c_str()),
                        property(GL_UNIFORM_BLOCK_INDEX), property(GL_UNIFORM_OFFSET),
                        property(GL_UNIFORM_ARRAY_STRIDE), property(GL_UNIFORM_MATRIX_STRIDE),
                        property(GL_UNIFORM_IS_ROW_MAJOR)});
  }
  return uniforms;
}

bool is_sampler(const ActiveUniform& uniform) {
  // The codes of each family of samplers are consecutive. OpenGL ES does not name these four.
  constexpr GLenum kSampler1d = 0x8b5d;
  constexpr GLenum kRectangleShadow = 0x8b64;
  constexpr GLenum kSampler1dArray = 0x8dc0;
  constexpr GLenum kIntSampler1d = 0x8dc9;
  const auto is_between = [&](GLenum first, GLenum last) {
    return uniform.type >= first && uniform.type <= last;
  };
  return is_between(kSampler1d, kRectangleShadow) || is_between(kSampler1dArray, GL_SAMPLER_CUBE_SHADOW) ||
         is_between(kIntSampler1d, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY);
}

ActiveUniform element_of(GLuint program, ActiveUniform array, int index) {
  if (array.length == 1) return array;
  array.name += fmt::format("[{}]", index);
  array.length = 1;
  array.location = glGetUniformLocation(program, array.name.c_str());
  array.offset += index * array.array_stride;
  return array;
}

}  // namespace geodesic::internal
