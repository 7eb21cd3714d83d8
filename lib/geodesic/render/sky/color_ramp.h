// Ramps of colour, which are interpolated in sRGB.
#pragma once

#include <utility>

#include "geodesic/render/sky/layers.h"

namespace geodesic::internal {

/// Gives the colour at any place between some stops, which may come in any order. Without stops it is white.
class ColorRamp {
 public:
  explicit ColorRamp(const std::vector<ColorStop>& stops);

  /// The colour is constant before the first stop and after the last.
  Srgb at(double place) const;
  /// Past 1, this continues the straight line through the last two stops, unless they share a place.
  Srgb extrapolated(double place) const;

 private:
  std::vector<std::pair<double, Srgb>> stops_;
};

}  // namespace geodesic::internal
