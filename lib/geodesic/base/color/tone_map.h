// Tone mapping, which compresses a high dynamic range into the range of a display.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "geodesic/base/color/rgb.h"

namespace geodesic::internal {

/// Maps linear light of any intensity to linear display values, in place. The caller clips the result to [0,
/// 1].
using Tonemapper = void (*)(std::span<Rgb>);

std::vector<std::string> tone_map_names();
/// Returns null for "none".
Tonemapper find_tone_map(std::string_view name);

}  // namespace geodesic::internal
