#include "geodesic/io/gl/egl_uniforms.h"

#include <algorithm>
#include <array>
#include <bit>
#include <regex>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/gl/vertex_stage.h"

namespace geodesic::internal {
namespace {

enum class BaseType { floating, boolean, integer, unsigned_integer };

struct UniformType {
  GLenum code;
  BaseType base_type;
  std::size_t rows;
  std::size_t columns = 1;

  std::size_t components() const { return rows * columns; }
};

constexpr std::array<UniformType, 25> kTypes = {{
    {GL_FLOAT, BaseType::floating, 1},
    {GL_FLOAT_VEC2, BaseType::floating, 2},
    {GL_FLOAT_VEC3, BaseType::floating, 3},
    {GL_FLOAT_VEC4, BaseType::floating, 4},
    {GL_BOOL, BaseType::boolean, 1},
    {GL_BOOL_VEC2, BaseType::boolean, 2},
    {GL_BOOL_VEC3, BaseType::boolean, 3},
    {GL_BOOL_VEC4, BaseType::boolean, 4},
    {GL_INT, BaseType::integer, 1},
    {GL_INT_VEC2, BaseType::integer, 2},
    {GL_INT_VEC3, BaseType::integer, 3},
    {GL_INT_VEC4, BaseType::integer, 4},
    {GL_UNSIGNED_INT, BaseType::unsigned_integer, 1},
    {GL_UNSIGNED_INT_VEC2, BaseType::unsigned_integer, 2},
    {GL_UNSIGNED_INT_VEC3, BaseType::unsigned_integer, 3},
    {GL_UNSIGNED_INT_VEC4, BaseType::unsigned_integer, 4},
    {GL_FLOAT_MAT2, BaseType::floating, 2, 2},
    {GL_FLOAT_MAT2x3, BaseType::floating, 3, 2},
    {GL_FLOAT_MAT2x4, BaseType::floating, 4, 2},
    {GL_FLOAT_MAT3x2, BaseType::floating, 2, 3},
    {GL_FLOAT_MAT3, BaseType::floating, 3, 3},
    {GL_FLOAT_MAT3x4, BaseType::floating, 4, 3},
    {GL_FLOAT_MAT4x2, BaseType::floating, 2, 4},
    {GL_FLOAT_MAT4x3, BaseType::floating, 3, 4},
    {GL_FLOAT_MAT4, BaseType::floating, 4, 4},
}};

/// Returns null for a type that holds no 32-bit numbers, such as a sampler or a double.
const UniformType* type_of(const ActiveUniform& uniform) {
  const auto* type = std::ranges::find(kTypes, uniform.type, &UniformType::code);
  return type == kTypes.end() ? nullptr : type;
}

template <class Number>
std::vector<Number> converted(const std::vector<double>& values) {
  std::vector<Number> numbers(values.size());
  std::ranges::transform(values, numbers.begin(), [](double value) { return static_cast<Number>(value); });
  return numbers;
}

void write_to_location(GLint at, const UniformType& type, const std::vector<double>& values) {
  const auto count = static_cast<GLsizei>(values.size() / type.components());
  if (type.columns > 1) {
    return std::array{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                      glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                      glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}
        .at(3 * (type.columns - 2) + type.rows - 2)(at, count, GL_FALSE, converted<GLfloat>(values).data());
  }
  if (type.base_type == BaseType::integer) {
    return std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}.at(type.rows - 1)(
        at, count, converted<GLint>(values).data());
  }
  if (type.base_type == BaseType::unsigned_integer) {
    return std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}.at(type.rows - 1)(
        at, count, converted<GLuint>(values).data());
  }
  std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}.at(type.rows - 1)(
      at, count, converted<GLfloat>(values).data());
}

GLuint bits_in_block(double value, BaseType base_type) {
  if (base_type == BaseType::floating) return std::bit_cast<GLuint>(static_cast<GLfloat>(value));
  if (base_type == BaseType::boolean) return value == 0 ? 0 : 1;
  return static_cast<GLuint>(static_cast<std::int64_t>(value));
}

/// Writes to the buffer that is bound, at the places that the driver has chosen.
void write_to_block(const ActiveUniform& uniform, const UniformType& type,
                    const std::vector<double>& values) {
  constexpr GLintptr kBytes = sizeof(GLuint);
  const std::size_t count =
      std::min(values.size(), type.components() * static_cast<std::size_t>(uniform.length));
  for (std::size_t i = 0; i < count; ++i) {
    const auto element = static_cast<GLintptr>(i / type.components());
    auto major = static_cast<GLintptr>(i % type.components() / type.rows);
    auto minor = static_cast<GLintptr>(i % type.rows);
    if (type.columns > 1 && uniform.is_row_major != 0) std::swap(major, minor);
    const GLuint bits = bits_in_block(values[i], type.base_type);
    glBufferSubData(
        GL_UNIFORM_BUFFER,
        uniform.offset + element * uniform.array_stride + major * uniform.matrix_stride + minor * kBytes,
        kBytes, &bits);
  }
}

bool fits(double value, BaseType base_type) {
  if (base_type == BaseType::integer) return value == std::floor(value) && value >= -0x1p31 && value < 0x1p31;
  if (base_type == BaseType::unsigned_integer)
    return value == std::floor(value) && value >= 0 && value < 0x1p32;
  return std::abs(value) <= std::numeric_limits<float>::max();
}

std::vector<double> values_for(const ActiveUniform& uniform, std::string_view text,
                               const std::string& origin) {
  const UniformType& type = *type_of(uniform);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::vector<double> values;
  for (const std::string& part : split(text, ',')) {
    const std::string_view word = trimmed(part);
    const std::optional<double> value = word == "true" ? 1 : word == "false" ? 0 : parse_number(word);
    if (!value || !fits(*value, type.base_type))
      throw Error("{}: its type cannot hold {}", origin, in_quotes(word));
    values.push_back(*value);
  }
  const std::size_t wanted = type.components() * static_cast<std::size_t>(uniform.length);
  const bool longer_array = uniform.length > 1 && values.size() > wanted;
  if (values.size() != wanted && !longer_array) {
    throw Error("{}: expected {} {}, found {}", origin, wanted,
                wanted == 1 ? "number" : "numbers with commas between", values.size());
  }
  return values;
}

/// The driver puts the name of a block before those of its members if the block has an instance name.
std::string without_prefix(const std::string& name) { return name.substr(name.find('.') + 1); }

/// The driver removes uniforms that have no effect, so setting one that the source mentions is not an error.
bool may_have_been_removed(const std::string& name, const ShaderSource& source) {
  const std::regex word(R"([A-Za-z_]\w{0,1000})");
  const std::sregex_iterator first(name.begin(), name.end(), word);
  const auto is_mentioned = [&](const std::smatch& match) { return source.mentions(match.str()); };
  return is_shadertoy_uniform(name) ||
         (first != std::sregex_iterator() && std::all_of(first, std::sregex_iterator(), is_mentioned));
}

}  // namespace

UniformWriter::UniformWriter(GLuint program) : program_(program), uniforms_(active_uniforms(program)) {
  for (const ActiveUniform& uniform : uniforms_) {
    if (type_of(uniform) != nullptr) unset_.push_back(uniform.name);
  }
  GLint blocks = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
  buffers_.resize(static_cast<std::size_t>(blocks));
  glGenBuffers(blocks, buffers_.data());
  for (GLuint block = 0; block < buffers_.size(); ++block) {
    GLint bytes = 0;
    glGetActiveUniformBlockiv(program, block, GL_UNIFORM_BLOCK_DATA_SIZE, &bytes);
    glUniformBlockBinding(program, block, block);
    glBindBufferBase(GL_UNIFORM_BUFFER, block, buffers_[block]);
    glBufferData(GL_UNIFORM_BUFFER, bytes, std::vector<char>(static_cast<std::size_t>(bytes)).data(),
                 GL_STATIC_DRAW);
  }
}

std::optional<ActiveUniform> UniformWriter::find(const std::string& name, const std::string& origin) const {
  for (const std::string& exact : {name, uniform_for_input(name)}) {
    const auto found = std::ranges::find(uniforms_, exact, &ActiveUniform::name);
    if (found != uniforms_.end()) return *found;
  }
  if (std::smatch parts; std::regex_match(name, parts, std::regex(R"((.{1,1000})\[(\d{1,6})\])"))) {
    const std::optional<ActiveUniform> array = find(parts.str(1), origin);
    const int index = std::stoi(parts.str(2));
    return array && index < array->length ? std::optional(element_of(program_, *array, index)) : std::nullopt;
  }
  std::vector<ActiveUniform> members;
  std::ranges::copy_if(uniforms_, std::back_inserter(members), [&](const ActiveUniform& uniform) {
    return uniform.block >= 0 && without_prefix(uniform.name) == without_prefix(name);
  });
  if (members.size() > 1)
    throw Error("{}: several blocks have that member; write {} or {}", origin, members[0].name,
                members[1].name);
  return members.empty() ? std::nullopt : std::optional(members[0]);
}

void UniformWriter::write(const ActiveUniform& uniform, const std::vector<double>& values) {
  std::erase_if(unset_,
                [&](const std::string& name) { return (uniform.name + '[').starts_with(name + '['); });
  if (uniform.block < 0) return write_to_location(uniform.location, *type_of(uniform), values);
  glBindBuffer(GL_UNIFORM_BUFFER, buffers_[static_cast<std::size_t>(uniform.block)]);
  write_to_block(uniform, *type_of(uniform), values);
}

void UniformWriter::provide(const std::string& name, std::vector<double> values) {
  for (const ActiveUniform& uniform : uniforms_) {
    const bool has_name = (uniform.block < 0 ? uniform.name : without_prefix(uniform.name)) == name;
    if (!has_name || type_of(uniform) == nullptr) continue;
    values.resize(type_of(uniform)->components() * static_cast<std::size_t>(uniform.length));
    write(uniform, values);
  }
}

void UniformWriter::assign(const ShaderJob& job, const ShaderSource& source) {
  const std::vector<std::string> names = unset_;
  for (const std::string& assignment : job.inputs.uniforms) {
    const std::string origin = fmt::format("{}: uniform {}", job.name, printable(assignment));
    const std::size_t sign = assignment.find('=');
    if (sign == std::string::npos || sign == 0) throw Error("{}: expected NAME=VALUE", origin);
    const std::string name(trimmed(assignment.substr(0, sign)));
    const std::optional<ActiveUniform> uniform = find(name, origin);
    if (!uniform && may_have_been_removed(name, source)) continue;
    if (!uniform)
      throw Error("{}: the shader has no such uniform{}", origin,
                  names.empty() ? "" : "; " + suggestion(name, names));
    // Programs give a sampler the number of its texture unit, which is chosen here instead.
    if (type_of(*uniform) == nullptr && is_sampler(*uniform)) continue;
    if (type_of(*uniform) == nullptr)
      throw Error("{}: only types made of float, int, uint or bool can be set", origin);
    write(*uniform, values_for(*uniform, trimmed(std::string_view(assignment).substr(sign + 1)), origin));
  }
}

}  // namespace geodesic::internal
