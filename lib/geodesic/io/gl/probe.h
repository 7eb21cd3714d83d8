// A probe records the value of an expression just after a pixel has first run one line of a shader.
#pragma once

#include <optional>

#include "geodesic/io/gl/glsl_tokens.h"
#include "geodesic/io/gl/includes.h"

namespace geodesic::internal {

/// The global vec4 in which a probed shader leaves the value. It is 0 until the line has run.
inline constexpr const char* kProbedValue = "captured_value";

/// Returns the lines that a probed shader needs before its own code. `precision` qualifies the new variables.
std::string probe_declarations(std::string_view precision);

/// Returns the edits that add the probe to the shader's text, whose tokens are given. They add no line.
/// Throws if the probe is malformed, or its line has no statement.
std::vector<TextEdit> probe_edits(const std::string& probe, const ExpandedShader& shader,
                                  std::span<const Token> tokens);

/// Returns a warning if the probe's line is a whole `if`, which has run whether or not its condition holds.
std::optional<std::string> misleading_probe(const std::string& probe, const ExpandedShader& shader,
                                            std::span<const Token> tokens);

}  // namespace geodesic::internal
