// The axes of plots and colour bars: their ranges, scales, ticks and number labels.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace geodesic::internal {

enum class AxisScale { linear, sqrt, log };

struct Tick {
  double value;
  std::string label;  ///< Empty for a minor tick.
};

struct Axis {
  double min = 0;
  double max = 1;
  AxisScale scale = AxisScale::linear;
  std::string label = {};
  std::string unit =
      {};  ///< If there is one, it follows the label, with the prefix that `exponent` asks for.
  bool is_reversed = false;
  /// Whether very large and very small numbers are shown with a power of ten, even if there is no unit.
  bool may_use_powers = false;
  int exponent = 0;                          ///< The numbers at the ticks count in this power of ten.
  std::optional<double> label_spacing = {};  ///< In ems. By default it depends on the direction of the axis.

  bool operator==(const Axis&) const = default;

  /// Returns the position of a value along the axis, which runs from 0 to 1.
  double share(double value) const;
  /// Returns ticks at round values, in the order of their positions. About `count` of them are labelled.
  std::vector<Tick> ticks(double count) const;
  /// Returns the label with its unit.
  std::string title() const;

  double magnitude() const { return std::max(std::abs(min), std::abs(max)); }
  /// Chooses `exponent` so that values up to `largest` have short labels.
  void fit_exponent(double largest);
  /// Extends the range to hold that of another axis.
  void widen(const Axis& other);
};

/// Returns about `count` round values from `min` to `max`, with their labels.
std::vector<Tick> round_values(double min, double max, int count);

/// Formats a number with a typographic minus sign.
std::string number_label(double value, int decimals);

/// Returns the fewest decimal places, up to 9, that show all the values exactly.
int decimals_for(const std::vector<double>& values);

}  // namespace geodesic::internal
