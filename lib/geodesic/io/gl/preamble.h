// Puts macros and declarations before a shader's own code, and keeps its line numbers.
#pragma once

#include "geodesic/io/gl/capture.h"
#include "geodesic/io/gl/glsl_tokens.h"

namespace geodesic::internal {

/// Returns the #define directives of the job's macros. As for a C compiler, a name alone is defined as 1.
std::string define_directives(const ShaderJob& job);

/// Returns the edits that remove the code's own definitions of the macros that `defines` defines.
std::vector<TextEdit> overridden_definitions(std::string_view code, std::string_view defines);

/// Returns the edits that insert whole lines of declarations as early as GLSL allows, which is after the last
/// #extension directive.
std::vector<TextEdit> leading_declarations(std::string_view code, const std::string& declarations);

}  // namespace geodesic::internal
