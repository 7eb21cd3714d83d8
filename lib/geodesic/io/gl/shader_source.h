// Turns a user's shader into a complete GLSL program. This is all text processing, and needs no OpenGL
// driver.
#pragma once

#include <optional>

#include "geodesic/io/gl/glsl_tokens.h"
#include "geodesic/io/gl/includes.h"
#include "geodesic/io/gl/shadertoy.h"

namespace geodesic::internal {

/// A discarded pixel holds this value, as does one in which a loop check has found that the driver cut a loop
/// short.
inline constexpr float kUnwrittenPixel = -0x1p100F;
/// The loop check needs this int uniform to be 2.
inline constexpr const char* kLoopCheckUniform = "captured_rounds";

/// Chooses between the forms in which a shader can be compiled.
struct ShaderVariant {
  CubeChannels cube_channels = {};
  bool has_probe = false;
  bool has_loop_check = false;
};

class ShaderSource {
 public:
  /// The job must outlive this object.
  explicit ShaderSource(const ShaderJob& job);
  ShaderSource(const ShaderSource&) = delete;
  ShaderSource& operator=(const ShaderSource&) = delete;

  const ExpandedShader& expanded() const { return shader_; }
  /// Whether it is for OpenGL ES, and not for desktop OpenGL.
  bool is_gles() const { return version_.ends_with("es") || version_.ends_with("100"); }
  bool is_compute() const { return is_compute_; }
  bool is_shadertoy() const { return is_shadertoy_; }
  /// Whether the word occurs outside the comments.
  bool mentions(std::string_view word) const;
  /// The name of the image2D that a compute shader fills.
  std::string output_image() const;

  /// Whether it makes mediump or lowp the default precision of floats, and no macro of the job undoes that.
  bool has_low_precision() const;
  std::optional<std::string> probe_warning() const;

  /// Helps a driver that stops at GLSL 4.50. Version 4.60 adds little that a fragment or compute shader uses.
  void use_version_450_for_460();

  /// Returns the fragment or compute stage. Its line numbers are those of `expanded().text`.
  std::string main_stage(const ShaderVariant& variant) const;
  std::string vertex_stage() const;

 private:
  std::string take_version();
  std::vector<TextEdit> edits_for(const ShaderVariant& variant) const;
  std::string write_pixel(const std::string& value) const;
  bool uses_frag_color() const;
  bool has_builtin_output() const;
  std::string declarations_for(const ShaderVariant& variant) const;
  std::string new_main(const ShaderVariant& variant) const;

  const ShaderJob& job_;
  ExpandedShader shader_;
  std::string code_;  ///< The text without its comments, to which the tokens refer.
  std::vector<Token> tokens_;
  std::vector<Declaration> declarations_;
  bool is_compute_, is_shadertoy_;
  std::string version_;  ///< The #version directive.
};

}  // namespace geodesic::internal
