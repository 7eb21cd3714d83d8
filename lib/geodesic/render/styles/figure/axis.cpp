#include "geodesic/render/styles/figure/axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {
namespace {

double power_of_ten(int exponent) {
  double power = 1;
  for (int i = 0; i < std::abs(exponent); ++i) power *= 10;
  return exponent < 0 ? 1 / power : power;
}

int decade_of(double value) { return static_cast<int>(std::floor(log(value) / std::numbers::ln10 + 1e-9)); }

std::string power_label(int exponent) { return "10^{" + number_label(exponent, 0) + "}"; }

std::string scientific_label(double value) {
  if (value == 0) return "0";
  const int decade = decade_of(abs(value));
  const double mantissa = value / power_of_ten(decade);
  return number_label(mantissa, decimals_for({mantissa})) + "×" + power_label(decade);
}

bool has_decades(const Axis& axis) { return axis.scale == AxisScale::log && axis.max > 5 * axis.min; }

std::vector<Tick> even_ticks(const Axis& axis, double count) {
  const double rough = (axis.max - axis.min) / count;
  const int decade = decade_of(rough);
  const double lead = rough / power_of_ten(decade);
  const int multiple = lead < 1.5 ? 1 : lead < 3.2 ? 2 : lead < 7 ? 5 : 10;
  const int parts = multiple == 2 ? 4 : 5;
  const double minor = multiple * power_of_ten(decade) / parts;
  const double first = std::ceil(axis.min / minor - 1e-6);
  std::vector<Tick> ticks;
  for (int i = 0; i < 1000 && (first + i) * minor <= axis.max + 1e-6 * minor; ++i) {
    const double value = (first + i) * minor;
    const bool major = std::fmod(first + i, parts) == 0;
    ticks.push_back({value, major ? number_label(value, std::max(0, -decade - multiple / 10)) : ""});
  }
  return ticks;
}

std::vector<Tick> decade_ticks(const Axis& axis, double count) {
  const int first = decade_of(axis.min);
  const int last = decade_of(axis.max);
  const int stride = 1 + static_cast<int>((last - first) / (1.5 * count));
  const bool plain = first >= -3 && last <= 3;
  std::vector<Tick> ticks;
  for (int decade = first; decade <= last; ++decade) {
    for (int digit = 1; digit <= (stride == 1 ? 9 : 1); ++digit) {
      const double value = digit * power_of_ten(decade);
      if (abs(axis.share(value) - 0.5) > 0.5 + 1e-9) continue;
      const bool major =
          digit == 1 ? decade % stride == 0 : plain && last - first <= 2 && (digit == 2 || digit == 5);
      const std::string label = plain ? number_label(value, std::max(0, -decade)) : power_label(decade);
      ticks.push_back({value, major ? label : ""});
    }
  }
  return ticks;
}

}  // namespace

double Axis::share(double value) const {
  const double linear = (value - min) / (max - min);
  const double rising = scale == AxisScale::log    ? log(std::max(value / min, 1e-300)) / log(max / min)
                        : scale == AxisScale::sqrt ? sqrt(std::max(linear, 0.0))
                                                   : linear;
  return is_reversed ? 1 - rising : rising;
}

std::vector<Tick> Axis::ticks(double count) const {
  count = std::clamp(count, 2.5, 9.0);
  const double power = power_of_ten(exponent);
  const Axis shown = {min / power, max / power, scale};
  std::vector<Tick> all = has_decades(shown) ? decade_ticks(shown, count) : even_ticks(shown, count);
  for (Tick& tick : all) {
    tick.value *= power;
    if (exponent != 0 && unit.empty() && !tick.label.empty()) tick.label = scientific_label(tick.value);
  }
  if (is_reversed) std::ranges::reverse(all);
  return all;
}

std::string Axis::title() const {
  if (unit.empty()) return label;
  const std::map<int, std::string> prefixes = {{-9, "n"}, {-6, "µ"}, {-3, "m"}, {3, "k"}, {6, "M"}};
  const bool has_prefix = unit.starts_with("Jy") && prefixes.contains(exponent);
  const std::string multiple = has_prefix      ? prefixes.at(exponent)
                               : exponent == 0 ? ""
                                               : power_label(exponent) + ' ';
  return fmt::format("{} ({}{})", label, multiple, unit);
}

void Axis::fit_exponent(double largest) {
  if (!unit.empty()) {
    exponent = 3 * static_cast<int>(std::floor(decade_of(2 * largest) / 3.0));
  } else if (may_use_powers && !has_decades(*this) && (largest >= 1e6 || largest < 1e-3)) {
    exponent = decade_of(largest);
  }
}

void Axis::widen(const Axis& other) {
  min = std::min(min, other.min);
  max = std::max(max, other.max);
}

std::vector<Tick> round_values(double min, double max, int count) {
  std::vector<Tick> ticks = even_ticks({min, max}, count);
  std::erase_if(ticks, [](const Tick& tick) { return tick.label.empty(); });
  return ticks;
}

std::string number_label(double value, int decimals) {
  return (value < 0 ? "−" : "") + fmt::format("{:.{}f}", abs(value), decimals);
}

int decimals_for(const std::vector<double>& values) {
  int decimals = 0;
  for (const double value : values) {
    const auto rest = [&] { return abs(std::remainder(value, power_of_ten(-decimals))); };
    while (decimals < 9 && rest() > 1e-9 * abs(value)) ++decimals;
  }
  return decimals;
}

}  // namespace geodesic::internal
