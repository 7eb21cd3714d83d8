// Ramps of colour, which are interpolated in sRGB.
#pragma once

#include <string>
#include <utility>

#include "geodesic/base/color/rgb.h"
#include "geodesic/base/core/fields.h"

namespace geodesic::internal {

/// One colour of a ramp, such as that which maps a nebula's density to colour.
struct ColorStop {
  double at = 0;
  std::string color = "#ffffff";

  FieldTable fields();
};

/// The key `colors`, which holds the stops of a ramp.
Field colors_field(std::vector<ColorStop>& stops, std::string help);

/// Gives the colour at any place between some stops, which may come in any order. Without stops it is white.
class ColorRamp {
 public:
  explicit ColorRamp(const std::vector<ColorStop>& stops);

  /// The colour is constant before the first stop and after the last.
  Srgb at(double place) const;
  Rgb light_at(double place) const { return linear_of(at(place)); }
  /// Past 1, this continues the straight line through the last two stops, unless they share a place.
  Srgb extrapolated(double place) const;

 private:
  std::vector<std::pair<double, Srgb>> stops_;
};

}  // namespace geodesic::internal
