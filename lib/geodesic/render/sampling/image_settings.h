// The `image` section of a scene: the picture's size, its sampling and its data channels.
#pragma once

#include "geodesic/base/core/fields.h"

namespace geodesic::internal {

struct ImageSettings {
  static constexpr double kMaxPixels = 0x1p29;

  int width = 2400;
  int height = 1200;
  /// The number of rays per pixel. If it is unset, sampling is adaptive.
  std::optional<int> samples;
  std::vector<std::string> channels;
  bool stokes = false;
  std::vector<double> frequencies = {};

  FieldTable fields();

  /// Whether more is measured than Stokes I at one frequency.
  bool has_further_maps() const { return stokes || !frequencies.empty(); }
  /// The number of Stokes parameters that are measured at each frequency.
  std::size_t stokes_count() const { return stokes ? 4 : 1; }
  /// The number of maps of light that are measured, if units.frequency is `first`.
  std::size_t map_count(double first) const { return frequencies_from(first).size() * stokes_count(); }
  /// Returns `first`, followed by those of `frequencies` that are new.
  std::vector<double> frequencies_from(double first) const;
};

}  // namespace geodesic::internal
