#include "geodesic/base/color/color_ramp.h"

#include "geodesic/base/core/section.h"

namespace geodesic::internal {
namespace {

using RampStop = std::pair<double, Srgb>;

Srgb color_between(const RampStop& below, const RampStop& above, double place) {
  return mixed(below.second, above.second, (place - below.first) / (above.first - below.first));
}

}  // namespace

FieldTable ColorStop::fields() {
  return {field("at", at,
                {.range = {0, 1},
                 .help = "The place on the ramp, such as a density, at which this colour applies."}),
          color_field("color", color, {.help = "The colour at that place."})};
}

Field colors_field(std::vector<ColorStop>& stops, std::string help) {
  return items_field("colors", stops, "color_stop", "One colour of a colour ramp.", 64,
                     {.help = std::move(help)});
}

ColorRamp::ColorRamp(const std::vector<ColorStop>& stops) {
  for (const ColorStop& stop : stops) stops_.emplace_back(stop.at, parse_hex_color(stop.color).value());
  if (stops.empty()) stops_.emplace_back(0, Srgb{1, 1, 1});
  std::ranges::stable_sort(stops_, {}, &RampStop::first);
}

Srgb ColorRamp::at(double place) const {
  const auto above = std::ranges::upper_bound(stops_, place, {}, &RampStop::first);
  if (above == stops_.begin()) return above->second;
  return above == stops_.end() ? stops_.back().second : color_between(*(above - 1), *above, place);
}

Srgb ColorRamp::extrapolated(double place) const {
  const RampStop& before = stops_[stops_.size() < 2 ? 0 : stops_.size() - 2];
  if (place <= 1 || stops_.back().first - before.first < 1e-6) return at(place);
  return color_between(before, stops_.back(), stops_.back().first + place - 1);
}

}  // namespace geodesic::internal
