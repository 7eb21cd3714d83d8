#include "geodesic/io/gl/egl_uniforms.h"

#include <algorithm>
#include <array>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/fields.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/gl/shadertoy.h"

namespace geodesic::internal {
namespace {

enum class BaseType { floating, matrix, integer, unsigned_integer };

struct UniformType {
  GLenum code;
  BaseType base_type;
  std::size_t dimension;

  std::size_t components() const { return base_type == BaseType::matrix ? dimension * dimension : dimension; }
};

constexpr std::array<UniformType, 19> kTypes = {{
    {GL_FLOAT, BaseType::floating, 1},
    {GL_FLOAT_VEC2, BaseType::floating, 2},
    {GL_FLOAT_VEC3, BaseType::floating, 3},
    {GL_FLOAT_VEC4, BaseType::floating, 4},
    {GL_BOOL, BaseType::floating, 1},
    {GL_BOOL_VEC2, BaseType::floating, 2},
    {GL_BOOL_VEC3, BaseType::floating, 3},
    {GL_BOOL_VEC4, BaseType::floating, 4},
    {GL_INT, BaseType::integer, 1},
    {GL_INT_VEC2, BaseType::integer, 2},
    {GL_INT_VEC3, BaseType::integer, 3},
    {GL_INT_VEC4, BaseType::integer, 4},
    {GL_UNSIGNED_INT, BaseType::unsigned_integer, 1},
    {GL_UNSIGNED_INT_VEC2, BaseType::unsigned_integer, 2},
    {GL_UNSIGNED_INT_VEC3, BaseType::unsigned_integer, 3},
    {GL_UNSIGNED_INT_VEC4, BaseType::unsigned_integer, 4},
    {GL_FLOAT_MAT2, BaseType::matrix, 2},
    {GL_FLOAT_MAT3, BaseType::matrix, 3},
    {GL_FLOAT_MAT4, BaseType::matrix, 4},
}};

struct Uniform {
  std::string name;
  UniformType type;
  GLint location;
  GLint length;  ///< For an array, this counts the elements up to the last one that the shader uses.
};

std::vector<Uniform> numeric_uniforms(GLuint program) {
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  std::vector<Uniform> uniforms;
  for (GLint i = 0; i < count; ++i) {
    std::array<char, 1025> characters{};
    GLint length = 0;
    GLenum code = 0;
    glGetActiveUniform(program, static_cast<GLuint>(i), characters.size(), nullptr, &length, &code,
                       characters.data());
    std::string name = characters.data();
    if (name.ends_with("[0]")) name.resize(name.size() - 3);
    const auto* type = std::ranges::find(kTypes, code, &UniformType::code);
    if (type != kTypes.end())
      uniforms.push_back({name, *type, glGetUniformLocation(program, name.c_str()), length});
  }
  return uniforms;
}

template <class Number>
std::vector<Number> converted(const std::vector<double>& values) {
  std::vector<Number> numbers(values.size());
  std::ranges::transform(values, numbers.begin(), [](double value) { return static_cast<Number>(value); });
  return numbers;
}

void upload(const Uniform& uniform, const std::vector<double>& values) {
  const std::size_t dimension = uniform.type.dimension;
  const auto count = static_cast<GLsizei>(values.size() / uniform.type.components());
  const GLint at = uniform.location;
  switch (uniform.type.base_type) {
    case BaseType::floating:
      return std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}.at(dimension - 1)(
          at, count, converted<GLfloat>(values).data());
    case BaseType::integer:
      return std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}.at(dimension - 1)(
          at, count, converted<GLint>(values).data());
    case BaseType::unsigned_integer:
      return std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}.at(dimension - 1)(
          at, count, converted<GLuint>(values).data());
    case BaseType::matrix:
      return std::array{glUniformMatrix2fv, glUniformMatrix3fv, glUniformMatrix4fv}.at(dimension - 2)(
          at, count, GL_FALSE, converted<GLfloat>(values).data());
  }
}

bool fits(double value, BaseType base_type) {
  if (base_type == BaseType::integer) return value == std::floor(value) && value >= -0x1p31 && value < 0x1p31;
  if (base_type == BaseType::unsigned_integer)
    return value == std::floor(value) && value >= 0 && value < 0x1p32;
  return std::abs(value) <= std::numeric_limits<float>::max();
}

std::vector<double> values_for(const Uniform& uniform, std::string_view text, const std::string& origin) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::vector<double> values;
  for (const std::string& part : split(text, ',')) {
    const std::string_view word = trimmed(part);
    const std::optional<double> value = word == "true" ? 1 : word == "false" ? 0 : parse_number(word);
    if (!value || !fits(*value, uniform.type.base_type))
      throw Error("{}: its type cannot hold {}", origin, in_quotes(word));
    values.push_back(*value);
  }
  const std::size_t wanted = uniform.type.components() * static_cast<std::size_t>(uniform.length);
  const bool longer_array = uniform.length > 1 && values.size() > wanted;
  if (values.size() != wanted && !longer_array) {
    throw Error("{}: expected {} {}, found {}", origin, wanted,
                wanted == 1 ? "number" : "numbers with commas between", values.size());
  }
  return values;
}

bool mentions(const std::string& source, const std::string& name) {
  const auto in_word = [&](std::size_t at) {
    return at < source.size() &&
           (std::isalnum(static_cast<unsigned char>(source[at])) != 0 || source[at] == '_');
  };
  for (std::size_t at = source.find(name); at != std::string::npos; at = source.find(name, at + 1)) {
    if (!in_word(at - 1) && !in_word(at + name.size())) return true;
  }
  return false;
}

void assign(const std::string& assignment, const std::vector<Uniform>& uniforms, const ShaderJob& job) {
  const std::string origin = fmt::format("{}: uniform {}", job.name, printable(assignment));
  const std::size_t sign = assignment.find('=');
  if (sign == std::string::npos || sign == 0) throw Error("{}: expected NAME=VALUE", origin);
  const std::string name(trimmed(assignment.substr(0, sign)));
  const auto found = std::ranges::find(uniforms, name, &Uniform::name);
  if (found != uniforms.end())
    return upload(*found, values_for(*found, trimmed(std::string_view(assignment).substr(sign + 1)), origin));
  // The driver removes uniforms that have no effect, so setting one that the source mentions is not an error.
  if (is_shadertoy_uniform(name) || mentions(job.source, name)) return;
  throw Error("{}: the shader has no such uniform{}", origin,
              uniforms.empty() ? "" : "; " + suggestion(name, names_in(uniforms)));
}

}  // namespace

void set_uniforms(GLuint program, const ShaderJob& job) {
  const std::vector<Uniform> uniforms = numeric_uniforms(program);
  for (const char* name : {"iResolution", "resolution", "u_resolution", "uResolution"}) {
    const auto found = std::ranges::find(uniforms, name, &Uniform::name);
    if (found == uniforms.end()) continue;
    std::vector<double> size = {static_cast<double>(job.width), static_cast<double>(job.height), 1};
    size.resize(found->type.components());
    upload(*found, size);
  }
  const auto rate = std::ranges::find(uniforms, "iSampleRate", &Uniform::name);
  if (rate != uniforms.end()) upload(*rate, std::vector(rate->type.components(), kShadertoySampleRate));
  for (const std::string& assignment : job.uniforms) assign(assignment, uniforms, job);
}

}  // namespace geodesic::internal
