#include "geodesic/io/gl/shadertoy.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <regex>

namespace geodesic::internal {
namespace {

struct ShadertoyInput {
  std::string_view type;
  std::string_view name;
};

constexpr std::string_view kChannelSampler = "sampler2D";
constexpr const char* kChannelStruct = "struct { sampler2D sampler; vec3 size; float time; int loaded; }";

constexpr std::array<ShadertoyInput, 18> kShadertoyInputs = {{{"vec3", "iResolution"},
                                                              {"float", "iTime"},
                                                              {"float", "iTimeDelta"},
                                                              {"float", "iFrameRate"},
                                                              {"int", "iFrame"},
                                                              {"vec4", "iMouse"},
                                                              {"vec4", "iDate"},
                                                              {"float", "iSampleRate"},
                                                              {"vec3[4]", "iChannelResolution"},
                                                              {"float[4]", "iChannelTime"},
                                                              {kChannelSampler, "iChannel0"},
                                                              {kChannelSampler, "iChannel1"},
                                                              {kChannelSampler, "iChannel2"},
                                                              {kChannelSampler, "iChannel3"},
                                                              {kChannelStruct, "iCh0"},
                                                              {kChannelStruct, "iCh1"},
                                                              {kChannelStruct, "iCh2"},
                                                              {kChannelStruct, "iCh3"}}};

/// A failed assertion turns its pixel red, green, blue or yellow, as its second argument is 0, 1, 2 or
/// another number. If several fail, the last of these colours is shown.
constexpr const char* kAssertions = R"(int captured_failure = -1;
void st_assert(bool holds, int kind) {
  if (!holds) captured_failure = max(captured_failure, kind >= 0 && kind < 3 ? kind : 3);
}
void st_assert(bool holds) { st_assert(holds, 0); }
)";
constexpr const char* kShowFailure =
    "if (captured_failure >= 0) color = vec4(captured_failure % 3 == 0, captured_failure % 2 == 1, "
    "captured_failure == 2, 1);";

/// Returns the code that lies outside all braces and parentheses.
std::string global_scope_of(const std::string& code) {
  std::string global;
  int depth = 0;
  for (const char character : code) {
    if (character == '}' || character == ')') depth = std::max(depth - 1, 0);
    if (depth == 0) global += character;
    if (character == '{' || character == '(') ++depth;
  }
  return global;
}

/// Returns whether the code declares a uniform of this name, or else a global variable or a function.
bool declares(const std::string& code, const std::string& global, std::string_view name) {
  const std::regex uniform(fmt::format(R"(\buniform\b[^;]{{0,200}}\b{}\b)", name));
  const std::regex other(fmt::format(
      R"((\b(void|bool|u?int|float|vec[234])|\}})\s{{0,80}}\b{0}\b|,\s{{0,80}}{0}\s{{0,80}}=[^=])", name));
  return std::regex_search(code, uniform) || std::regex_search(global, other);
}

}  // namespace

ShadertoyWrapper shadertoy_wrapper(const std::string& code, CubeChannels cube_channels) {
  const std::string global = global_scope_of(code);
  const auto mentions = [&](std::string_view name) { return code.find(name) != std::string::npos; };
  const auto needs = [&](std::string_view name) { return mentions(name) && !declares(code, global, name); };
  std::string macros;
  if (needs("HW_PERFORMANCE") &&
      !std::regex_search(code, std::regex(R"(#[ \t]{0,80}define[ \t]{1,80}HW_PERFORMANCE\b)")))
    macros = "#define HW_PERFORMANCE 1\n";
  std::string head;
  if (mentions("sampler3D")) head += "#ifdef GL_ES\nprecision mediump sampler3D;\n#endif\n";
  for (const auto& [type, name] : kShadertoyInputs) {
    // A macro can paste a name together, so an input is declared even if the code does not mention it.
    if (mentions(name) && !needs(name)) continue;
    const bool is_cube =
        type == kChannelSampler && cube_channels[static_cast<std::size_t>(name.back() - '0')];
    head += fmt::format("uniform {} {};\n", is_cube ? "samplerCube" : type, name);
  }
  const bool asserts = needs("st_assert");
  return {macros, head + (asserts ? kAssertions : ""),
          fmt::format("\nout vec4 {0};\n"
                      "void main() {{ vec4 color = vec4(0, 0, 0, 1); mainImage(color, gl_FragCoord.xy); {1} "
                      "{0} = color; }}\n",
                      kCapturedColor, asserts ? kShowFailure : "")};
}

bool is_shadertoy_uniform(const std::string& name) {
  return std::ranges::count(kShadertoyInputs, name, &ShadertoyInput::name) > 0;
}

}  // namespace geodesic::internal
