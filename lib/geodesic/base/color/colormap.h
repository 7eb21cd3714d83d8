// Colour maps, such as viridis, which show a scalar value as a colour.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "geodesic/base/color/srgb.h"

namespace geodesic::internal {

struct Colormap {
  std::string_view name;
  std::array<std::uint32_t, 33> stops;  ///< These colours are evenly spaced, and packed as 0xrrggbb.
  bool is_light = false;                ///< Whether it shows an empty sky in a light colour.

  /// Interpolates the colour at `position`, which is clamped to [0, 1] and must not be NaN.
  Srgb at(double position) const;
};

std::vector<std::string> colormap_names();

/// Returns null if no colour map has that name.
const Colormap* find_colormap(std::string_view name);

}  // namespace geodesic::internal
