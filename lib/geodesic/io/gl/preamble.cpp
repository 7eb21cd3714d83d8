#include "geodesic/io/gl/preamble.h"

#include <algorithm>
#include <regex>
#include <set>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

/// Returns the offsets of the line after the last #extension directive, and of the line after each later
/// directive that leaves a conditional branch around it. The preprocessor keeps at least one of these places.
std::vector<std::size_t> places_after_extensions(std::string_view code) {
  std::vector<std::size_t> places = {0};
  int depth = 0;
  int enclosing = 0;
  for (const Directive& directive : directives_of(code)) {
    const bool is_end = directive.name == "endif";
    if (directive.name == "extension") {
      places = {directive.end + 1};
      enclosing = depth;
    } else if (enclosing > 0 && depth == enclosing && (is_end || directive.name.starts_with("el"))) {
      places.push_back(directive.end + 1);
      if (is_end) --enclosing;
    }
    if (directive.name.starts_with("if")) ++depth;
    if (is_end) --depth;
  }
  return places;
}

}  // namespace

std::string define_directives(const ShaderJob& job) {
  const std::regex name_pattern(R"([A-Za-z_]\w{0,200}(\([\w, ]{0,200}\))?)");
  std::string text;
  for (const std::string& define : job.inputs.defines) {
    const std::size_t sign = define.find('=');
    const std::string name(trimmed(std::string_view(define).substr(0, sign)));
    if (!std::regex_match(name, name_pattern) || define.find_first_of("\r\n") != std::string::npos)
      throw Error("{}: define {}: expected NAME or NAME=VALUE, on one line", job.name, printable(define));
    text += fmt::format("#define {} {}\n", name, sign == std::string::npos ? "1" : define.substr(sign + 1));
  }
  return text;
}

std::vector<TextEdit> overridden_definitions(std::string_view code, std::string_view defines) {
  std::set<std::string_view> names;
  for (const Directive& directive : directives_of(defines)) names.insert(directive.subject);
  std::vector<TextEdit> edits;
  for (const auto& [name, subject, offset, end] : directives_of(code)) {
    if (name != "define" || !names.contains(subject)) continue;
    const auto breaks = static_cast<std::size_t>(std::ranges::count(code.substr(offset, end - offset), '\n'));
    edits.push_back({offset, end - offset, std::string(breaks, '\n')});
  }
  return edits;
}

std::vector<TextEdit> leading_declarations(std::string_view code, const std::string& declarations) {
  std::vector<TextEdit> edits;
  for (const std::size_t place : places_after_extensions(code)) {
    const std::string_view before = code.substr(0, place);
    edits.push_back({before.size(), 0,
                     fmt::format("#ifndef captured_declared\n#define captured_declared\n{}#endif\n#line {}\n",
                                 declarations, std::ranges::count(before, '\n') + 1)});
  }
  return edits;
}

}  // namespace geodesic::internal
