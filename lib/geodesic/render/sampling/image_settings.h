// The `image` section of a scene: the picture's size, its sampling and its data channels.
#pragma once

#include <algorithm>

#include "geodesic/base/core/fields.h"

namespace geodesic::internal {

/// How a fixed number of samples is spread: over the pixel, or as a tent that reaches its neighbours'
/// centres.
enum class PixelFilter { box, tent };

struct ImageSettings {
  static constexpr double kMaxPixels = 0x1p29;
  /// These two words of `channels` stand for passes for compositing, and not for columns of `trace`.
  static constexpr const char* kStMap = "st";
  static constexpr const char* kMotion = "motion";

  int width = 2400;
  int height = 1200;
  /// The number of rays per pixel. If it is unset, sampling is adaptive.
  std::optional<int> samples;
  std::vector<std::string> channels;
  bool stokes = false;
  std::vector<double> frequencies = {};
  PixelFilter filter = PixelFilter::box;

  FieldTable fields();

  bool has_channel(const char* word) const { return std::ranges::count(channels, word) > 0; }
  int compositing_channel_count() const {
    return (has_channel(kStMap) ? 2 : 0) + (has_channel(kMotion) ? 2 : 0);
  }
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
