// What Shadertoy puts around the code of an image shader.
#pragma once

#include <bitset>
#include <string>

namespace geodesic::internal {

/// The value of iSampleRate, unless the user sets another.
inline constexpr double kShadertoySampleRate = 44100;

/// The output that the wrapper declares.
inline constexpr const char* kCapturedColor = "captured_color";

/// Bit n says that iChannelN is a cube map. On Shadertoy, that depends on the picture chosen for it.
using CubeChannels = std::bitset<4>;

/// The text before and after a shader that has mainImage.
struct ShadertoyWrapper {
  std::string macros;
  std::string declarations;
  std::string tail;
};

/// `code` is the shader without its comments. Whatever it declares for itself is left out of the result.
ShadertoyWrapper shadertoy_wrapper(const std::string& code, CubeChannels cube_channels);

bool is_shadertoy_uniform(const std::string& name);

}  // namespace geodesic::internal
