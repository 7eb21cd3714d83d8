#include "geodesic/io/gl/shader_source.h"

#include <algorithm>
#include <regex>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/gl/preamble.h"
#include "geodesic/io/gl/probe.h"
#include "geodesic/io/gl/texture_files.h"
#include "geodesic/io/gl/vertex_stage.h"

namespace geodesic::internal {
namespace {

constexpr const char* kPrecision =
    "precision highp float;\nprecision highp int;\n"
    "precision highp sampler2D;\nprecision highp samplerCube;\n";

/// The built-in outputs of GLSL ES 1.00 are mediump, and Mesa rounds them to 16 bits unless they are written
/// just once. The shader therefore writes to this array, which is copied out at the end.
constexpr const char* kWideOutputs =
    "vec4 captured_outputs[gl_MaxDrawBuffers];\n"
    "#define gl_FragColor captured_outputs[0]\n#define gl_FragData captured_outputs\n";

bool has_pattern(const std::string& code, const char* pattern) {
  return std::regex_search(code, std::regex(pattern));
}

bool declares_image(const Declaration& declaration) {
  return declaration.has("uniform") && declaration.has("image2D");
}

/// Gives every image four floats, as a fragment shader's target has whatever the user's program draws into.
void widen_image_format(const Declaration& image, std::vector<TextEdit>& edits) {
  const std::regex format(R"(r(g|gba)?(8|16|32)(f|_snorm)?|rgb10_a2|r11f_g11f_b10f)");
  for (const Token& token : image.tokens) {
    if (token.parentheses > 0 && std::regex_match(std::string(token.text), format))
      edits.push_back({token.offset, token.text.size(), "rgba32f"});
  }
}

/// Turns an output into a plain global variable.
void remove_output_qualifiers(const Declaration& output, std::vector<TextEdit>& edits) {
  for (const Token& token : output.tokens) {
    if (token.parentheses == 0 && token.text == "out") {
      edits.push_back({token.offset, token.text.size(), ""});
      return;
    }
    if (!token.is_any_of({"highp", "mediump", "lowp"}))
      edits.push_back({token.offset, token.text.size(), ""});
  }
}

/// Mesa's llvmpipe counts the rounds of all loops together, and from its limit on, ends each after one round.
std::string loop_check(const std::string& action) {
  return fmt::format(
      "int captured_count = 0;\nfor (int i = 0; i < {}; ++i) captured_count += i + 1;\nif (captured_count != "
      "3) {};\n",
      kLoopCheckUniform, action);
}

}  // namespace

ShaderSource::ShaderSource(const ShaderJob& job)
    : job_(job),
      shader_(expand_includes(job)),
      code_(without_comments(shader_.text)),
      tokens_(tokens_of(code_)),
      declarations_(global_declarations(tokens_)),
      is_compute_(mentions("local_size_x")),
      is_shadertoy_(mentions("mainImage") && !has_pattern(code_, R"(\bvoid\s{1,80}main\b)")),
      version_(take_version()) {}

/// Blanks out the shader's own directive, which must come before all that is added to the text.
std::string ShaderSource::take_version() {
  std::smatch stated;
  if (!std::regex_search(code_, stated,
                         std::regex(R"(#[ \t]{0,9}version[ \t]{1,9}\d{3}[ \t]{0,9}[a-z]{0,13})"))) {
    if (is_compute_) return "#version 430";
    return mentions("gl_FragColor") || mentions("gl_FragData") ? "#version 100" : "#version 300 es";
  }
  const auto length = static_cast<std::size_t>(stated.length());
  shader_.text.replace(static_cast<std::size_t>(stated.position()), length, length, ' ');
  return std::string(trimmed(stated.str()));
}

void ShaderSource::use_version_450_for_460() {
  if (const std::size_t at = version_.find("460"); at != std::string::npos) version_.replace(at, 3, "450");
}

bool ShaderSource::has_low_precision() const {
  return is_gles() && has_pattern(code_, R"(\bprecision\s{1,80}(mediump|lowp)\s{1,80}float\b)") &&
         !has_pattern(define_directives(job_), "#define (mediump|lowp) ");
}

std::optional<std::string> ShaderSource::probe_warning() const {
  return job_.inputs.probe.empty() ? std::nullopt : misleading_probe(job_.inputs.probe, shader_, tokens_);
}

bool ShaderSource::mentions(std::string_view word) const {
  const auto in_word = [&](std::size_t at) {
    return at < code_.size() &&
           (std::isalnum(static_cast<unsigned char>(code_[at])) != 0 || code_[at] == '_');
  };
  for (std::size_t at = code_.find(word); at != std::string::npos; at = code_.find(word, at + 1)) {
    if (!in_word(at - 1) && !in_word(at + word.size())) return true;
  }
  return false;
}

std::string ShaderSource::output_image() const {
  const std::vector<TextureBinding> textures = texture_bindings(job_);
  for (const Declaration& declaration : declarations_) {
    if (!declares_image(declaration) || declaration.has("readonly")) continue;
    for (const Variable& image : declaration.variables()) {
      if (std::ranges::count(textures, image.name, &TextureBinding::name) == 0) return image.name;
    }
  }
  throw Error("{}: a compute shader must write to a uniform image2D, and this one has none", job_.name);
}

std::vector<TextEdit> ShaderSource::edits_for(const ShaderVariant& variant) const {
  std::vector<TextEdit> edits;
  if (variant.has_probe) edits = probe_edits(job_.inputs.probe, shader_, tokens_);
  for (const Declaration& declaration : declarations_) {
    if (declares_image(declaration)) widen_image_format(declaration, edits);
    if (variant.has_probe && declaration.has("out")) remove_output_qualifiers(declaration, edits);
  }
  return edits;
}

/// Returns a statement that writes a vec4 to the pixel. A probed shader has no outputs of its own any more.
std::string ShaderSource::write_pixel(const std::string& value) const {
  if (is_compute_) return fmt::format("imageStore({}, captured_texel, {})", output_image(), value);
  if (mentions("gl_FragData")) return "gl_FragData[0] = " + value;
  return fmt::format("{} = {}", uses_frag_color() ? "gl_FragColor" : kCapturedColor, value);
}

bool ShaderSource::uses_frag_color() const {
  return mentions("gl_FragColor") && !is_shadertoy_ &&
         std::ranges::none_of(declarations_,
                              [](const Declaration& declaration) { return declaration.has("out"); });
}

/// Returns a main function that calls the shader's own, and then writes the probe's value or checks the
/// loops. A fragment is discarded to mark it, because a further write would make Mesa round a mediump output
/// to 16 bits.
std::string ShaderSource::new_main(const ShaderVariant& variant) const {
  std::string text = fmt::format("\n#undef main\n#undef imageStore\nuniform int {};\n", kLoopCheckUniform);
  if (has_builtin_output()) text += "#undef gl_FragColor\n#undef gl_FragData\n";
  if (variant.has_probe && !is_shadertoy_ && write_pixel("").starts_with(kCapturedColor))
    text += fmt::format("out highp vec4 {};\n", kCapturedColor);
  text += "void main() {\n";
  if (is_compute_) text += "captured_texel = ivec2(gl_GlobalInvocationID.xy);\n";
  text += "captured_main();\n";
  if (variant.has_probe || has_builtin_output())
    text += write_pixel(variant.has_probe ? kProbedValue : "captured_outputs[0]") + ";\n";
  if (variant.has_loop_check)
    text += loop_check(is_compute_ ? write_pixel(fmt::format("vec4({:.9e})", kUnwrittenPixel)) : "discard");
  return text + "}\n";
}

bool ShaderSource::has_builtin_output() const {
  return version_.ends_with("100") && !is_shadertoy_ && (mentions("gl_FragColor") || mentions("gl_FragData"));
}

/// Returns what the edits and the new main function need to have declared.
std::string ShaderSource::declarations_for(const ShaderVariant& variant) const {
  std::string text = is_gles() ? kPrecision : "";
  if (variant.has_probe) text += probe_declarations(is_gles() ? "highp" : "");
  if (has_builtin_output()) text += kWideOutputs;
  if (is_compute_) text += "ivec2 captured_texel;\n";
  // A probed compute shader only notes the texel that it would write, so that the value can go there.
  if (is_compute_ && variant.has_probe)
    text += "#define imageStore(image, at, value) captured_texel = ivec2(at)\n";
  return text;
}

std::string ShaderSource::main_stage(const ShaderVariant& variant) const {
  const std::string defines = define_directives(job_);
  const bool is_wrapped = variant.has_probe || variant.has_loop_check || has_builtin_output();
  const ShadertoyWrapper wrapper =
      is_shadertoy_ ? shadertoy_wrapper(defines + code_, variant.cube_channels) : ShadertoyWrapper();
  std::vector<TextEdit> edits = leading_declarations(code_, declarations_for(variant) + wrapper.declarations);
  std::ranges::copy(overridden_definitions(code_, defines), std::back_inserter(edits));
  std::ranges::copy(edits_for(variant), std::back_inserter(edits));
  return version_ + '\n' + defines + wrapper.macros + (is_wrapped ? "#define main captured_main\n" : "") +
         "#line 1\n" + edited(shader_.text, edits) + wrapper.tail + (is_wrapped ? new_main(variant) : "");
}

std::string ShaderSource::vertex_stage() const {
  return internal::vertex_stage(version_, declarations_, job_.inputs.uniforms);
}

}  // namespace geodesic::internal
