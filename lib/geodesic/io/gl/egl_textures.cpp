#include "geodesic/io/gl/egl_textures.h"

#include <algorithm>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/fields.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/io/gl/texture_files.h"

namespace geodesic::internal {
namespace {

/// Makes a texture of floats in the active unit. It is filtered linearly and has no mipmaps, whose choice
/// would be undefined in the loops of a ray marcher.
BoundTexture new_texture(GLenum target, const TexelGrid& size, const std::string& origin) {
  GLint largest = 0;
  glGetIntegerv(target == GL_TEXTURE_2D ? GL_MAX_TEXTURE_SIZE : GL_MAX_CUBE_MAP_TEXTURE_SIZE, &largest);
  if (std::max(size.width, size.height) > largest)
    throw Error("{}: {}x{} is past this driver's limit of {} a side", origin, size.width, size.height,
                largest);
  GLuint id = 0;
  glGenTextures(1, &id);
  glBindTexture(target, id);
  glTexStorage2D(target, 1, GL_RGBA32F, size.width, size.height);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum axis : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(target, axis, target == GL_TEXTURE_2D ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  return {id, size.width, size.height};
}

void fill_texture(GLenum target, const TexelGrid& grid) {
  glTexSubImage2D(target, 0, 0, 0, grid.width, grid.height, GL_RGBA, GL_FLOAT, grid.values.data());
}

BoundTexture flat_texture(const TexelGrid& grid, const std::string& origin) {
  const BoundTexture texture = new_texture(GL_TEXTURE_2D, grid, origin);
  fill_texture(GL_TEXTURE_2D, grid);
  return texture;
}

BoundTexture texture_from_file(const ActiveUniform& uniform, const TextureBinding& binding) {
  if (uniform.type == GL_SAMPLER_2D || uniform.type == GL_IMAGE_2D)
    return flat_texture(read_flat_texture(binding), binding.origin);
  if (uniform.type != GL_SAMPLER_CUBE)
    throw Error("{}: only a sampler2D, a samplerCube or an image2D can take a picture", binding.origin);
  const std::array<TexelGrid, 6> faces = read_cube_texture(binding);
  const BoundTexture texture = new_texture(GL_TEXTURE_CUBE_MAP, faces[0], binding.origin);
  for (GLenum face = 0; face < faces.size(); ++face)
    fill_texture(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, faces[face]);
  return texture;
}

BoundTexture empty_image(const ShaderJob& job) {
  const std::size_t texels = static_cast<std::size_t>(job.width) * static_cast<std::size_t>(job.height);
  return flat_texture({job.width, job.height, std::vector<float>(4 * texels)}, job.name);
}

/// Lists the samplers and the images, with each element of an array apart.
std::vector<ActiveUniform> texture_uniforms(GLuint program) {
  std::vector<ActiveUniform> uniforms;
  for (const ActiveUniform& uniform : active_uniforms(program)) {
    if (!is_sampler(uniform) && uniform.type != GL_IMAGE_2D) continue;
    for (int i = 0; i < uniform.length; ++i) uniforms.push_back(element_of(program, uniform, i));
  }
  return uniforms;
}

/// The driver removes samplers that have no effect, so naming one that the source mentions is not an error.
void check_binding(const TextureBinding& binding, const std::vector<ActiveUniform>& uniforms,
                   const ShaderSource& source) {
  std::ranges::for_each(binding.files, check_readable);
  const std::string variable = binding.name.substr(0, binding.name.find_first_of("[."));
  if (source.mentions(variable) || (source.is_shadertoy() && is_shadertoy_uniform(variable))) return;
  throw Error("{}: the shader has no such sampler{}", binding.origin,
              uniforms.empty() ? "" : "; " + suggestion(binding.name, names_in(uniforms)));
}

/// OpenGL ES fixes an image's unit in the source. Desktop programs often leave all of them at 0 there.
void bind_image(GLuint program, const ActiveUniform& image, GLint free_unit, bool is_gles, GLuint texture) {
  if (!is_gles) glUniform1i(image.location, free_unit);
  GLint unit = 0;
  glGetUniformiv(program, image.location, &unit);
  glBindImageTexture(static_cast<GLuint>(unit), texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA32F);
}

}  // namespace

std::map<std::string, BoundTexture> bind_textures(GLuint program, const ShaderJob& job,
                                                  const ShaderSource& source) {
  const std::vector<ActiveUniform> uniforms = texture_uniforms(program);
  const std::vector<TextureBinding> bindings = texture_bindings(job);
  for (const TextureBinding& binding : bindings) check_binding(binding, uniforms, source);
  std::map<std::string, BoundTexture> textures;
  GLint images = 0;
  for (GLint unit = 0; const ActiveUniform& uniform : uniforms) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    const auto binding = std::ranges::find_if(bindings, [&](const TextureBinding& given) {
      return given.name == uniform.name || given.name == uniform.name + "[0]";
    });
    if (binding != bindings.end()) textures[uniform.name] = texture_from_file(uniform, *binding);
    if (is_sampler(uniform)) {
      glUniform1i(uniform.location, unit);
    } else {
      if (binding == bindings.end()) textures[uniform.name] = empty_image(job);
      bind_image(program, uniform, images++, source.is_gles(), textures[uniform.name].id);
    }
    ++unit;
  }
  return textures;
}

}  // namespace geodesic::internal
