// Blends the colour of one sky layer with the layers below it.
#pragma once

#include <span>

#include "geodesic/base/color/rgb.h"
#include "geodesic/base/core/choice.h"

namespace geodesic::internal {

/// The values in which layers are blended: linear light, or the sRGB encoding that a screen is sent.
enum class BlendSpace { linear, srgb };

/// Converts linear light to the values of a blend space. The sRGB curve continues above 1.
Rgb encoded(Rgb light, BlendSpace space);
/// Converts the values of a blend space to linear light. Negative values become 0.
Rgb decoded(Rgb values, BlendSpace space);
/// Converts an sRGB colour to the values of a blend space.
Rgb color_in(BlendSpace space, const Srgb& color);

/// How a layer is combined with the layers below it.
enum class BlendMode { normal, add, screen, multiply, factors };

/// A weight in the blend equation of OpenGL (OpenGL 4.6 core specification, table 17.2). The source is the
/// layer, and the destination is what lies below it.
enum class BlendFactor {
  zero,
  one,
  source_color,
  one_minus_source_color,
  source_alpha,
  one_minus_source_alpha,
  destination_color,
  one_minus_destination_color
};

Choices<BlendFactor> blend_factors();

/// The keys of the blend mode `factors`.
struct BlendFactors {
  BlendFactor source = BlendFactor::one;
  BlendFactor destination = BlendFactor::one;
  double alpha_scale = 1;

  FieldTable fields();

  /// Returns the sum of the layer's colour and the colour below, each multiplied by its factor.
  Rgb blended(Rgba color, Rgb below) const;
};

/// The combined effect of some layers. A background behind them appears as transmittance·background + light.
struct LayerComposite {
  Rgba color;
  Rgb transmittance = kWhiteLight;

  Rgba over(Rgba below) const {
    return {transmittance * below.light + color.light, color.alpha + (1 - color.alpha) * below.alpha};
  }
};

/// What a layer puts on one tap, in the sky's blend space.
struct Fragment {
  std::size_t tap = 0;
  Rgba color;           ///< This has been multiplied by `coverage`.
  double coverage = 1;  ///< The part of the tap's footprint that the layer's shape covers.
};

/// Everything that decides how a layer's colours are put on the layers below.
struct LayerBlend {
  BlendMode mode = BlendMode::normal;
  BlendFactors factors;
  double brightness = 1;

  /// Puts a colour on top of `composite`. `share` is the layer's opacity there. `coverage` is the part of the
  /// footprint that the layer's shape covers, and `color` has already been multiplied by it.
  void apply(Rgba color, double coverage, double share, LayerComposite& composite) const;
  /// Does that for each fragment, with the share and the composite of its tap.
  void apply(std::span<const Fragment> fragments, std::span<const double> shares,
             std::span<LayerComposite> composites) const;
};

}  // namespace geodesic::internal
