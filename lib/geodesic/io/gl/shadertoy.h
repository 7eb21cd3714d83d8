// What Shadertoy puts around the code of an image shader.
#pragma once

#include <string>

namespace geodesic::internal {

/// The value of iSampleRate, unless the user sets another.
inline constexpr double kShadertoySampleRate = 44100;

/// The text before and after a shader that has mainImage.
struct ShadertoyWrapper {
  std::string head;
  std::string tail;
};

/// `code` is the shader without its comments. Whatever it declares for itself is left out of the result.
ShadertoyWrapper shadertoy_wrapper(const std::string& code);

bool is_shadertoy_uniform(const std::string& name);

}  // namespace geodesic::internal
