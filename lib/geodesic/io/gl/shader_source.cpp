#include "geodesic/io/gl/shader_source.h"

#include <fmt/core.h>

#include <regex>

#include "geodesic/base/core/text.h"
#include "geodesic/io/gl/shadertoy.h"

namespace geodesic::internal {
namespace {

constexpr const char* kEs3 = "#version 300 es";
constexpr const char* kPrecision = "\nprecision highp float;\nprecision highp int;\n";

/// Replaces each comment with spaces, so that offsets into the text stay valid.
std::string without_comments(std::string text) {
  for (std::size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
    const bool block = text.compare(at, 2, "/*") == 0;
    if (!block && text.compare(at, 2, "//") != 0) continue;
    const std::size_t close = text.find(block ? "*/" : "\n", at + 2);
    const std::size_t end = close == std::string::npos ? text.size() : close + (block ? 2 : 0);
    text.replace(at, end - at, end - at, ' ');
  }
  return text;
}

bool has(const std::string& code, const std::string& pattern) {
  return std::regex_search(code, std::regex(pattern));
}

std::string vertex_stage(const std::string& version, const std::string& code) {
  std::string outputs;
  std::string assignments;
  const std::regex input(R"(\b(?:in|varying)\s{1,80}(?:\w{1,6}p\s{1,80})?vec2\s{1,80}(\w{1,80})\s{0,80};)");
  for (std::sregex_iterator match(code.begin(), code.end(), input), end; match != end; ++match) {
    outputs += fmt::format("varying vec2 {};\n", match->str(1));
    assignments += fmt::format("{} = 0.5 * corner + 0.5;\n", match->str(1));
  }
  return fmt::format(
      "{}\n#if __VERSION__ >= 130\n#define attribute in\n#define varying out\n#endif\n"
      "attribute vec2 corner;\n{}void main() {{\n{}gl_Position = vec4(corner, 0.0, 1.0);\n}}\n",
      version, outputs, assignments);
}

}  // namespace

ShaderStages stages_of(std::string_view source) {
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  std::string body(source);
  const std::string code = without_comments(body);
  const bool shadertoy = has(code, R"(\bmainImage\b)") && !has(code, R"(\bvoid\s{1,80}main\b)");
  std::string version = has(code, R"(\bgl_Frag(Color|Data)\b)") ? "#version 100" : kEs3;
  std::smatch stated;
  if (std::regex_search(code, stated,
                        std::regex(R"(#[ \t]{0,9}version[ \t]{1,9}\d{3}[ \t]{0,9}[a-z]{0,13})"))) {
    version = trimmed(stated.str());
    body.erase(static_cast<std::size_t>(stated.position()), static_cast<std::size_t>(stated.length()));
  }
  const bool is_gles = version.ends_with("es") || version.ends_with("100");
  // Extension directives must precede every declaration, so a shader that has any gets no default precision.
  const std::string head = version + (is_gles && !has(code, R"(#[ \t]{0,9}extension)") ? kPrecision : "\n");
  const ShadertoyWrapper wrapper = shadertoy ? shadertoy_wrapper(code) : ShadertoyWrapper();
  return {vertex_stage(version, code), head + wrapper.head + "#line 1\n" + body + wrapper.tail, is_gles};
}

std::optional<std::pair<int, int>> size_in(const std::string& source) {
  std::smatch match;
  if (!std::regex_search(source, match, std::regex(R"(// size: (\d{1,5})x(\d{1,5})\b)"))) return std::nullopt;
  return std::pair{std::stoi(match.str(1)), std::stoi(match.str(2))};
}

std::string cite_lines(const std::string& log, const std::string& source, const std::string& name) {
  const std::vector<std::string> lines = split(source, '\n');
  // Mesa writes "0:12(5): error", NVIDIA "0(12) : error" and others "ERROR: 0:12: ".
  const std::regex place(R"(^(?:ERROR: )?\d{1,3}[:(](\d{1,8})\)?(?:\(\d{1,8}\))? ?: )");
  std::string text;
  for (const std::string& entry : split(trimmed(log), '\n')) {
    std::smatch match;
    if (!std::regex_search(entry, match, place)) {
      text += fmt::format("\n{}: {}", name, entry);
      continue;
    }
    const std::size_t number = std::stoul(match.str(1));
    text += fmt::format("\n{}:{}: {}", name, number, match.suffix().str());
    if (number >= 1 && number <= lines.size()) text += "\n    " + printable(trimmed(lines[number - 1]));
  }
  return text;
}

}  // namespace geodesic::internal
