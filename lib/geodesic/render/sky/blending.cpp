#include "geodesic/render/sky/blending.h"

#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

/// The two curves are those of IEC 61966-2-1.
double srgb_encoded(double light) {
  return light > 0.0031308 ? 1.055 * pow(min(light, 1e100), 1 / 2.4) - 0.055 : 12.92 * max(light, 0.0);
}

double srgb_decoded(double value) {
  return value > 1 ? pow((min(value, 1e40) + 0.055) / 1.055, 2.4) : srgb_to_linear(max(value, 0.0));
}

Rgb weight_of(BlendFactor factor, Rgba color, Rgb below) {
  switch (factor) {
    case BlendFactor::zero:
      return {};
    case BlendFactor::one:
      break;
    case BlendFactor::source_color:
      return color.light;
    case BlendFactor::one_minus_source_color:
      return kWhiteLight - color.light;
    case BlendFactor::source_alpha:
      return color.alpha * kWhiteLight;
    case BlendFactor::one_minus_source_alpha:
      return (1 - color.alpha) * kWhiteLight;
    case BlendFactor::destination_color:
      return below;
    case BlendFactor::one_minus_destination_color:
      return kWhiteLight - below;
  }
  return kWhiteLight;
}

/// Some factors square what lies below, so a stack of such layers would overflow without a limit.
Rgb kept_finite(Rgb x) {
  const auto limited = [](double value) { return min(max(value, -1e12), 1e12); };
  return {limited(x.r), limited(x.g), limited(x.b)};
}

[[gnu::noinline]] void blend_by_factors(const BlendFactors& factors, Rgba color, double share,
                                        LayerComposite& composite) {
  const auto result = [&](Rgb below) { return linear_mix(below, factors.blended(color, below), share); };
  // The transmittance is the slope of the result against what lies below. The result is at most quadratic in
  // that, so a central difference is exact.
  const Rgb below = composite.color.light;
  const Rgb slope = 0.5 * (result(below + kWhiteLight) - result(below - kWhiteLight));
  const double open = clamped_unit(slope.largest());
  composite = {{kept_finite(result(below)), 1 - open * (1 - composite.color.alpha)},
               kept_finite(slope * composite.transmittance)};
}

void blend_by_mode(BlendMode mode, Rgba color, LayerComposite& composite) {
  if (mode == BlendMode::add) {
    composite.color.light += color.light;
    return;
  }
  const auto [r, g, b] = color.light;
  LayerComposite top = {color, (1 - color.alpha) * kWhiteLight};
  if (mode == BlendMode::screen)
    top = {{color.light, 0}, {1 - min(r, 1.0), 1 - min(g, 1.0), 1 - min(b, 1.0)}};
  if (mode == BlendMode::multiply) top = {{}, top.transmittance + color.light};
  composite = {top.over(composite.color), top.transmittance * composite.transmittance};
}

}  // namespace

Rgb encoded(Rgb light, BlendSpace space) {
  if (space == BlendSpace::linear) return light;
  return {srgb_encoded(light.r), srgb_encoded(light.g), srgb_encoded(light.b)};
}

Rgb decoded(Rgb values, BlendSpace space) {
  if (space == BlendSpace::linear) return {max(values.r, 0.0), max(values.g, 0.0), max(values.b, 0.0)};
  return {srgb_decoded(values.r), srgb_decoded(values.g), srgb_decoded(values.b)};
}

Rgb color_in(BlendSpace space, const Srgb& color) {
  const Rgb values = {color[0], color[1], color[2]};
  return space == BlendSpace::srgb ? values : decoded(values, BlendSpace::srgb);
}

Choices<BlendFactor> blend_factors() {
  return {{BlendFactor::zero, "zero"},
          {BlendFactor::one, "one"},
          {BlendFactor::source_color, "source_color"},
          {BlendFactor::one_minus_source_color, "one_minus_source_color"},
          {BlendFactor::source_alpha, "source_alpha"},
          {BlendFactor::one_minus_source_alpha, "one_minus_source_alpha"},
          {BlendFactor::destination_color, "destination_color"},
          {BlendFactor::one_minus_destination_color, "one_minus_destination_color"}};
}

FieldTable BlendFactors::fields() {
  return {
      choice_field("source_factor", source, blend_factors(),
                   {.help = "With the blend `factors`, this multiplies the layer's colour, which is the "
                            "source. A nebula's or a picture's colour is not yet multiplied by its alpha."}),
      choice_field("destination_factor", destination, blend_factors(),
                   {.help = "With the blend `factors`, this multiplies the layers below, which are the "
                            "destination. The two products are added."}),
      field("alpha_scale", alpha_scale,
            {.range = {0, 1e3}, .help = "Multiplies the alpha that the two factors read."})};
}

Rgb BlendFactors::blended(Rgba color, Rgb below) const {
  color.alpha *= alpha_scale;
  return weight_of(source, color, below) * color.light + weight_of(destination, color, below) * below;
}

void LayerBlend::apply(Rgba color, double coverage, double share, LayerComposite& composite) const {
  color.light = brightness * color.light;
  if (mode != BlendMode::factors) return blend_by_mode(mode, share * color, composite);
  if (coverage > 1e-9) blend_by_factors(factors, 1 / coverage * color, share * coverage, composite);
}

[[gnu::flatten]] void LayerBlend::apply(std::span<const Fragment> fragments, std::span<const double> shares,
                                        std::span<LayerComposite> composites) const {
  for (const auto& [tap, color, coverage] : fragments) apply(color, coverage, shares[tap], composites[tap]);
}

}  // namespace geodesic::internal
