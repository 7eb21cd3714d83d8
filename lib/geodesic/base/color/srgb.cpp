#include "geodesic/base/color/srgb.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <charconv>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {
namespace {

/// Decodes `first`, `first` + 1 and so on, up to the highest code that has this many bits.
std::vector<double> linear_values_from(double first, int bits) {
  assert(bits >= 1 && bits <= 16);
  const double top = (1U << static_cast<unsigned>(bits)) - 1;
  std::vector<double> values;
  for (int i = 0; first + i <= top; ++i) values.push_back(srgb_to_linear((first + i) / top));
  return values;
}

}  // namespace

double srgb_to_linear(double encoded) {
  if (encoded >= 1) return 1;
  return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

Srgb srgb_of_code(std::uint32_t code) {
  return {(code >> 16U) / 255.0, (code >> 8U & 0xffU) / 255.0, (code & 0xffU) / 255.0};
}

std::optional<Srgb> parse_hex_color(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return std::nullopt;
  std::uint32_t code = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, code, 16).ptr != end) return std::nullopt;
  return srgb_of_code(code);
}

std::string hex_of(const Srgb& color) {
  const auto code = [&](std::size_t i) { return static_cast<int>(round(255 * color[i])); };
  return fmt::format("#{:02x}{:02x}{:02x}", code(0), code(1), code(2));
}

Srgb mixed(const Srgb& from, const Srgb& to, double t) {
  Srgb result{};
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = from[i] * (1 - t) + to[i] * t;
  return result;
}

SrgbQuantizer::SortedValues::SortedValues(std::vector<double> values) : values_(std::move(values)) {
  std::size_t count = 0;
  for (int step = 0; step <= kSteps + 1; ++step) {
    while (count < values_.size() && values_[count] <= static_cast<double>(step) / kSteps) ++count;
    counts_.push_back(static_cast<std::uint16_t>(count));
  }
  values_.push_back(HUGE_VAL);
}

SrgbQuantizer::SrgbQuantizer(int bits)
    : levels_(linear_values_from(0, bits)),
      inner_levels_({levels_.begin() + 1, levels_.end() - 1}),
      thresholds_(linear_values_from(0.5, bits)) {}

}  // namespace geodesic::internal
