#include "geodesic/verify/diff/tolerance.h"

#include <algorithm>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/verify/diff/grade.h"

namespace geodesic::internal {
namespace {

struct Preset {
  std::string_view name;
  double max_abs, max_rel, max_failing, ray_error;
  std::optional<double> max_displacement = {};
};

/// docs/accuracy.md gives the measurements that these presets are based on.
constexpr std::array<Preset, 5> kPresets = {{
    {"exact", 0, 0, 0, 0},
    {"float32", 1e-5, 2e-3, 1e-3, 5e-4},
    {"float16", 1e-4, 4e-3, 1e-3, 5e-4},
    {"8bit", 1.5 / 255, 4e-3, 1e-3, 5e-4},
    {"realtime", 0, 0, 0, 0, kInPlacePixels},
}};

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Numbers the floats in increasing order, so that the difference of two results is a distance in ulps.
double float_ordinal(float value) {
  const auto magnitude = static_cast<double>(std::bit_cast<std::uint32_t>(value) & 0x7fffffffU);
  return value < 0 ? -magnitude : magnitude;
}

}  // namespace

Difference difference_of(Quantity quantity, float reference, float candidate) {
  if (reference == candidate || (std::isnan(reference) && std::isnan(candidate))) return {};
  if (!std::isfinite(reference) || !std::isfinite(candidate)) return {kInfinity, kInfinity, kInfinity};
  double near = candidate;
  if (quantity == Quantity::angle && std::abs(near) < 1e6)
    near -= 2 * kPi * round((near - reference) / (2 * kPi));
  const double absolute = std::abs(near - reference);
  const bool has_unit_scale = quantity == Quantity::angle || quantity == Quantity::direction;
  const double scale = has_unit_scale ? 1 : std::abs(reference);
  return {absolute, scale > 0 ? absolute / scale : kInfinity,
          std::max(1.0, std::abs(float_ordinal(static_cast<float>(near)) - float_ordinal(reference)))};
}

bool Tolerance::accepts(const Difference& difference, double edge_tolerance) const {
  if (std::isinf(difference.absolute)) return false;
  const double excess = difference.absolute - edge_tolerance;
  return excess <= max_abs || difference.ulps <= max_ulps ||
         difference.relative * (excess / difference.absolute) <= max_rel;
}

FieldTable ToleranceSettings::fields() {
  const auto threshold = [](std::string key, std::optional<double>& member, double largest) {
    return field(std::move(key), member, {.range = {0, largest}, .words = {"preset"}});
  };
  return {field("preset", preset, {.words = names_in(kPresets)}),
          threshold("max_ulps", max_ulps, 0x1p32),
          threshold("max_abs", max_abs, 1e30),
          threshold("max_rel", max_rel, 1e30),
          threshold("max_failing", max_failing, 1),
          threshold("max_flip", max_flip, 1)};
}

Tolerance ToleranceSettings::resolve(bool has_regions) const {
  const auto* base = std::ranges::find(kPresets, preset, &Preset::name);
  if (base == kPresets.end())
    throw Error("unknown preset {}; {}", in_quotes(preset), suggestion(preset, names_in(kPresets)));
  ToleranceSettings copy = *this;
  for (const Field& threshold : copy.fields()) {
    const FieldValue value = threshold.get();
    const auto* number = std::get_if<double>(&value);
    if (number != nullptr && base->max_displacement)
      throw Error("{}: the preset {} judges by displacement alone, and takes no other limit", threshold.key,
                  preset);
    if (number != nullptr && !threshold.info.range.holds(*number))
      throw Error("{}: {} is out of range (0 to {:g})", threshold.key, *number, threshold.info.range.max);
  }
  return {preset,
          max_ulps.value_or(0),
          max_abs.value_or(base->max_abs),
          max_rel.value_or(base->max_rel),
          max_failing.value_or(has_regions ? base->max_failing : 0),
          max_flip,
          base->ray_error,
          base->max_displacement};
}

}  // namespace geodesic::internal
