// Colours in the sRGB encoding (IEC 61966-2-1), and conversions to and from linear light, hexadecimal text
// and integer codes.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geodesic/base/math/scalar.h"

namespace geodesic::internal {

/// Red, green and blue in the sRGB encoding, each from 0 to 1.
using Srgb = std::array<double, 3>;

/// Decodes one sRGB component to linear light. Values above 1 are clipped to 1.
double srgb_to_linear(double encoded);

/// Returns the weighted sum of ITU-R BT.709. This is the luminance of a linear colour, or the luma of an
/// encoded one.
inline double luminance_of(const std::array<double, 3>& rgb) {
  return rgb[1] + 0.2126 * (rgb[0] - rgb[1]) + 0.0722 * (rgb[2] - rgb[1]);
}

/// Unpacks a colour that is stored as 0xrrggbb.
Srgb srgb_of_code(std::uint32_t code);

/// Parses "#rrggbb". Any other text gives no value.
std::optional<Srgb> parse_hex_color(std::string_view text);
std::string hex_of(const Srgb& color);

/// Interpolates linearly between the encoded values, from `from` at t = 0 to `to` at t = 1.
Srgb mixed(const Srgb& from, const Srgb& to, double t);

/// Converts linear light to integer sRGB codes of 1 to 16 bits. It searches a table of thresholds, so it
/// always finds the nearest code.
class SrgbQuantizer {
 public:
  explicit SrgbQuantizer(int bits);
  std::uint16_t operator()(double linear) const { return thresholds_.count_up_to(linear); }

  /// Returns one of the two codes on either side of `linear`. With `noise` uniform in [0, 1], the decoded
  /// result averages to about `linear`. A value that has an exact code always gets that code.
  std::uint16_t dithered(double linear, double noise) const {
    assert(noise >= 0 && noise <= 1);
    // The margin keeps a value that is within rounding error of a code from being dithered to the next code.
    constexpr double kRoundingMargin = 0.02;
    const std::uint16_t below = inner_levels_.count_up_to(linear);
    const double threshold = kRoundingMargin + (1 - 2 * kRoundingMargin) * noise;
    const bool goes_up = linear - levels_[below] > threshold * (levels_[below + 1U] - levels_[below]);
    return static_cast<std::uint16_t>(below + static_cast<int>(goes_up));
  }

 private:
  /// Ascending values between 0 and 1, with an index that narrows a search.
  class SortedValues {
   public:
    explicit SortedValues(std::vector<double> values);

    /// Returns how many of the values are at most `x`.
    std::uint16_t count_up_to(double x) const {
      const double limited = min(max(x, 0.0), 1.0);
      const auto step = static_cast<std::uint32_t>(limited * kSteps);
      // With 8 bits, no step has two values. This form has no unpredictable branch.
      if (counts_[step + 1] - counts_[step] <= 1)
        return static_cast<std::uint16_t>(counts_[step] +
                                          static_cast<int>(values_[counts_[step]] <= limited));
      const auto first = values_.begin();
      return static_cast<std::uint16_t>(
          std::upper_bound(first + counts_[step], first + counts_[step + 1], x) - first);
    }

   private:
    static constexpr int kSteps = 16384;

    std::vector<double> values_;         ///< It ends with an extra value, which is infinite.
    std::vector<std::uint16_t> counts_;  ///< Entry n is the result for n/kSteps.
  };

  std::vector<double> levels_;  ///< Entry n is the linear value of code n.
  SortedValues inner_levels_;   ///< These are the levels of all codes but the lowest and the highest.
  SortedValues thresholds_;     ///< Entry n is the linear value at which code n + 1 begins.
};

}  // namespace geodesic::internal
