// Converts the editor's layers `noise` and `volumetric`.
#include "geodesic/base/math/shaping.h"
#include "geodesic/scene/editor/converters.h"

namespace geodesic::internal {
namespace {

/// Reads how the noise maps to density and colour. The layer's noise keys must have been read.
void read_cloud_keys(EditorLayer& from, double default_shelf, const Srgb& outer, const Srgb& inner,
                     NebulaLayer& layer) {
  layer.seed = from.seed("seed", 0);
  layer.brightness = from.number("hdrMultiplier", 1);
  layer.shelf = std::clamp(from.number("shelfAmount", default_shelf), -0.9, 0.999);
  layer.ceiling = 1;
  layer.power = from.number("hdrPower", 1) / std::max(from.number("powerAmount", 1), 1e-3);
  layer.overshoot = layer.noise.ridged && layer.noise.ridge_offset > 1;
  const std::vector<EditorStop> ends = {{0, from.color("outerColor", outer)},
                                        {1, from.color("innerColor", inner)}};
  std::vector<EditorStop> ramp = from.stops("colorRamp");
  std::ranges::stable_sort(ramp, {}, &EditorStop::at);
  // The editor extrapolates its two colours, but not a ramp. A repeated stop ends ours.
  if (layer.overshoot && !ramp.empty()) ramp.push_back(ramp.back());
  layer.colors = converted_stops(from, ramp.empty() ? ends : ramp, layer);
  from.ignore({"previewTextureSize"});
}

/// Returns about the mean of the noise, before the shelf.
double usual_noise_value(const NoiseSettings& noise) {
  if (!noise.ridged) return 0.5;
  const double ridge = square(std::clamp(noise.ridge_offset, 0.0, 4.0) - 0.152) + 0.0125;
  // Every octave but the first is weighted by the ridge before it.
  const double first_share = noise.octaves > 1 ? std::clamp(1 - noise.gain, 0.1, 1.0) : 1;
  return 0.5 + 0.5 * ridge * linear_mix(ridge, 1.0, first_share);
}

}  // namespace

SkyLayer converted_noise(EditorLayer& from) {
  NebulaLayer layer;
  read_common_keys(from, "one", layer);
  layer.noise = read_noise_keys(from, "", {.scale = 1, .octaves = 2});
  layer.noise.warp *=
      abs(layer.noise.scale);  // The editor warps the direction, and we warp the scaled point.
  read_cloud_keys(from, 0, {}, {1, 1, 1}, layer);
  // The editor dithers by adding a little of the same noise at a far finer scale. Only its mean can be seen,
  // which is not 0 if the noise is ridged.
  const double lift =
      std::clamp(from.number("ditherAmount", 0.03) * (usual_noise_value(layer.noise) - 0.5), 0.0, 0.5);
  layer.shelf -= lift;
  layer.ceiling -= lift;
  if (reads_alpha(layer)) layer.factors.alpha_scale = from.number("hdrMultiplier", 1);
  layer.solid = replace_factors(layer, BlendFactor::one, BlendFactor::one, BlendMode::add);
  if (!layer.overshoot) replace_straight_alpha_factors(layer);
  return layer;
}

SkyLayer converted_volume(EditorLayer& from) {
  VolumeLayer layer;
  read_common_keys(from, "one_minus_src_alpha", layer);
  replace_premultiplied_factors(layer);
  layer.noise = read_noise_keys(from, "", {.scale = 1.5, .octaves = 6, .warp = 0.5, .warp_scale = 1.5});
  read_cloud_keys(from, 0.25, {0.05, 0.02, 0.12}, {0.85, 0.75, 1}, layer);
  layer.shelf = std::max(layer.shelf, 0.0);
  const double inner = from.number("shellInner", 0.5);
  layer.radii = {inner, std::max(from.number("shellOuter", 1.5), inner + 0.01)};
  layer.density = from.number("density", 4) * (layer.radii[1] - inner);
  layer.absorption = from.number("absorption", 2);
  layer.steps = std::max(from.integer("steps", 48), 4);
  // A step of optical depth τ passes e^−τ in the editor, and none of its own light is absorbed. Ours passes
  // 1/(1 + τ) of both. These two corrections make the results equal where the density has its usual value.
  const double usual =
      clamped_unit((usual_noise_value(layer.noise) + 0.02 - layer.shelf) / (1 - layer.shelf));
  const double depth = std::clamp(
      pow(usual, std::clamp(layer.power, 0.01, 100.0)) * layer.density * layer.absorption / layer.steps, 1e-6,
      4.0);
  layer.density *= (exp(depth) - 1) / depth;
  layer.brightness *= depth / (1 - exp(-depth));
  return layer;
}

}  // namespace geodesic::internal
