#include "geodesic/jobs/banner/packed_numbers.h"

#include <algorithm>
#include <utility>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {
namespace {

/// Each digit holds five bits, the lowest first, and a sixth that says whether another digit follows. The
/// lowest bit of all is the sign.
void append_quantity(std::int64_t number, std::string& text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  auto code = static_cast<std::uint64_t>(number < 0 ? 1 - 2 * number : 2 * number);
  for (; code >= 32; code /= 32) text += kDigits[32 + code % 32];
  text += kDigits[code];
}

}  // namespace

Json packed_linearly(std::span<const double> values, double step) {
  // Within this limit, the differences are exact in JavaScript's numbers.
  constexpr double kMostSteps = 0x1p40;
  std::string text;
  std::array<std::int64_t, 3> earlier = {};
  for (const double value : values) {
    const double steps = std::isnan(value) ? 0 : std::clamp(value / step, -kMostSteps, kMostSteps);
    auto number = static_cast<std::int64_t>(round(steps));
    for (std::int64_t& before : earlier) {
      const std::int64_t difference = number - before;
      before = std::exchange(number, difference);
    }
    append_quantity(number, text);
  }
  return {{"count", values.size()}, {"step", step}, {"text", text}};
}

Json packed_logarithmically(std::span<const double> values, double floor) {
  std::vector<double> logarithms(values.size());
  std::ranges::transform(values, logarithms.begin(), [&](double value) {
    return value > 0 ? log(1 + std::min(value / floor, 1e100)) : 0;
  });
  Json packed = packed_linearly(logarithms, 1e-4);
  packed["floor"] = floor;
  return packed;
}

}  // namespace geodesic::internal
