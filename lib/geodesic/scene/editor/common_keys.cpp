// Converts the keys that several types of layer share.
#include <fmt/core.h>

#include "geodesic/base/color/thermal.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/editor/converters.h"

namespace geodesic::internal {
namespace {

BlendFactor factor_in(EditorLayer& from, const std::string& key, const char* fallback) {
  // The editor keeps the destination's alpha at 1, which settles the last two.
  const Choices<BlendFactor> factors = {{BlendFactor::one, "one"},
                                        {BlendFactor::zero, "zero"},
                                        {BlendFactor::source_color, "src_colour"},
                                        {BlendFactor::one_minus_source_color, "one_minus_src_colour"},
                                        {BlendFactor::source_alpha, "src_alpha"},
                                        {BlendFactor::one_minus_source_alpha, "one_minus_src_alpha"},
                                        {BlendFactor::destination_color, "dest_colour"},
                                        {BlendFactor::one_minus_destination_color, "one_minus_dest_colour"},
                                        {BlendFactor::one, "dest_alpha"},
                                        {BlendFactor::zero, "one_minus_dest_alpha"}};
  return std::ranges::find(factors, from.word(key, names_in(factors), fallback), &Choice<BlendFactor>::name)
      ->value;
}

}  // namespace

void read_common_keys(EditorLayer& from, const char* default_destination, LayerKeys& layer) {
  layer.name = printable(from.text("name", ""));
  layer.visible = from.flag("visible", true);
  layer.blend = BlendMode::factors;
  layer.factors = {factor_in(from, "sourceBlendFactor", "one"),
                   factor_in(from, "destBlendFactor", default_destination)};
}

bool replace_factors(LayerKeys& layer, BlendFactor source, BlendFactor destination, BlendMode mode) {
  if (layer.blend != BlendMode::factors || layer.factors.source != source ||
      layer.factors.destination != destination || layer.factors.alpha_scale != 1)
    return false;
  layer.blend = mode;
  layer.factors = {};
  return true;
}

void replace_straight_alpha_factors(LayerKeys& layer) {
  replace_factors(layer, BlendFactor::source_alpha, BlendFactor::one, BlendMode::add);
  replace_factors(layer, BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha, BlendMode::normal);
}

void replace_premultiplied_factors(LayerKeys& layer) {
  replace_factors(layer, BlendFactor::one, BlendFactor::one, BlendMode::add);
  replace_factors(layer, BlendFactor::one, BlendFactor::one_minus_source_alpha, BlendMode::normal);
}

std::vector<ColorStop> converted_stops(EditorLayer& from, std::vector<EditorStop> stops, LayerKeys& layer) {
  constexpr std::size_t kMostStops = 64;
  if (stops.size() > kMostStops)
    from.warn("", fmt::format("only the first {} stops of its colours are kept", kMostStops));
  stops.resize(std::min(stops.size(), kMostStops));
  double largest = 1;
  for (const EditorStop& stop : stops) largest = std::max(largest, std::ranges::max(stop.color.rgb));
  layer.brightness *= largest;
  std::vector<ColorStop> result;
  result.reserve(stops.size());
  for (const auto& [at, color] : stops)
    result.push_back({std::min(at, 1.0), hex_of(mixed({}, color.rgb, 1 / largest))});
  return result;
}

NoiseSettings read_noise_keys(EditorLayer& from, const std::string& prefix, const NoiseSettings& defaults) {
  const auto key = [&](const std::string& name) {
    return prefix.empty() ? lower_case(name.substr(0, 1)) + name.substr(1) : prefix + name;
  };
  return {.scale = from.number(key("Scale"), defaults.scale),
          .octaves = from.integer(key("Octaves"), defaults.octaves),
          .gain = from.number(key("Gain"), 0.5),
          .lacunarity = from.number(key("Lacunarity"), 2),
          .ridged = from.word(key("NoiseType"), {"fbm", "ridged"}, "fbm") == "ridged",
          .ridge_offset = from.number(key("Offset"), 1),
          .warp = from.number(key("WarpStrength"), defaults.warp),
          .warp_scale = from.number(key("WarpScale"), defaults.warp_scale),
          .basis = NoiseBasis::spacescape};
}

Srgb screen_color_of(double kelvin) {
  const Rgb light = thermal_color(std::clamp(kelvin, 1000.0, 40000.0));
  const Rgb values = encoded(1 / light.largest() * light, BlendSpace::srgb);
  return {std::min(values.r, 1.0), std::min(values.g, 1.0), std::min(values.b, 1.0)};
}

double degrees_of_tangent(double tangent) { return atan2(tangent, 1.0) / kDegree; }

}  // namespace geodesic::internal
