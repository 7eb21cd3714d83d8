#include "geodesic/base/color/tone_map.h"

namespace geodesic::internal {
namespace {

/// Leaves values up to the knee unchanged, and compresses higher ones smoothly towards 1.
double shoulder(double x) {
  constexpr double kKnee = 0.5;
  return x <= kKnee ? x : 1 - (1 - kKnee) * (1 - kKnee) / (x + 1 - 2 * kKnee);
}

Rgb soft(Rgb x) { return {shoulder(x.r), shoulder(x.g), shoulder(x.b)}; }

double film_curve(double x) {
  return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
}

/// Applies Stephen Hill's fit to the ACES 1.0 transforms for an sRGB display (ACES.hlsl in BakingLab).
Rgb aces(Rgb x) {
  const Rgb wide = x.r * Rgb{0.59719, 0.07600, 0.02840} + x.g * Rgb{0.35458, 0.90834, 0.13383} +
                   x.b * Rgb{0.04823, 0.01566, 0.83777};
  return film_curve(wide.r) * Rgb{1.60475, -0.10208, -0.00327} +
         film_curve(wide.g) * Rgb{-0.53108, 1.10813, -0.07276} +
         film_curve(wide.b) * Rgb{-0.07367, -0.00605, 1.07602};
}

template <Rgb (*kMap)(Rgb)>
[[gnu::flatten]] void map_each(std::span<Rgb> colors) {
  for (Rgb& color : colors) color = kMap(color);
}

}  // namespace

std::vector<std::string> tone_map_names() { return {"soft", "aces", "none"}; }

Tonemapper find_tone_map(std::string_view name) {
  if (name == "none") return nullptr;
  return name == "aces" ? map_each<aces> : map_each<soft>;
}

}  // namespace geodesic::internal
