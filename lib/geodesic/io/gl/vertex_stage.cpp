#include "geodesic/io/gl/vertex_stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

/// Returns the declaration of the matching output, which has full precision.
std::string as_output(const Declaration& input) {
  std::string text;
  for (const Token& token : input.tokens) {
    if (!token.is_any_of({"mediump", "lowp"}))
      text += std::string(token.text == "in" ? "varying" : token.text) + ' ';
  }
  return text + ";\n";
}

std::string default_value(const std::string& type) {
  const bool is_vector = type == "float" || type.starts_with("vec");
  return type + (is_vector ? "(captured_place)" : "(0)");
}

bool is_assigned(const std::string& name, const std::vector<std::string>& uniforms) {
  return std::ranges::any_of(uniforms, [&](const std::string& assignment) {
    return trimmed(std::string_view(assignment).substr(0, assignment.find('='))) == name;
  });
}

}  // namespace

std::string uniform_for_input(std::string name) {
  std::ranges::replace(name, '.', '_');
  return "captured_input_" + name;
}

std::string vertex_stage(const std::string& version, std::span<const Declaration> declarations,
                         const std::vector<std::string>& uniforms) {
  std::string outputs;
  std::string assignments;
  std::set<std::string> declared;
  for (const Declaration& declaration : declarations) {
    if (!declaration.has("in") && !declaration.has("varying")) continue;
    const std::vector<Variable> variables = declaration.variables();
    if (variables.empty() || variables[0].name.starts_with("gl_") ||
        !declared.insert(variables[0].name).second)
      continue;
    outputs += as_output(declaration);
    for (const auto& [type, name, is_array] : variables) {
      if (is_array) continue;
      const bool is_constant = is_assigned(name, uniforms);
      if (is_constant) outputs += fmt::format("uniform {} {};\n", type, uniform_for_input(name));
      assignments +=
          fmt::format("{} = {};\n", name, is_constant ? uniform_for_input(name) : default_value(type));
    }
  }
  return fmt::format(
      "{0}\n#if __VERSION__ >= 130\n#define attribute in\n#define varying out\n#endif\nattribute vec2 "
      "{1};\n{2}"
      "void main() {{\nvec4 captured_place = vec4(0.5 * {1} + 0.5, 0.0, 1.0);\n{3}"
      "gl_Position = vec4({1}, 0.0, 1.0);\n}}\n",
      version, kCornerAttribute, outputs, assignments);
}

}  // namespace geodesic::internal
