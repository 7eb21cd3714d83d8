// Turns the settings of a sky layer into a shader, which gives the layer's colour in any direction. Every
// type of layer has one except stars and dots, which are drawn as points.
#pragma once

#include <functional>

#include "geodesic/base/color/thermal.h"
#include "geodesic/render/sky/layers.h"
#include "geodesic/render/texture/texture.h"

namespace geodesic::internal {

/// Writes a colour for each tap. The taps are in the layer's frame, and the colours must start transparent.
/// It may return false if it has left them all transparent.
using LayerShader = std::function<bool(const SkyTaps&, std::span<Rgba>)>;

/// Appends a layer's fragments, in the order in which they are blended. A tap may get any number of them.
using FragmentShader = std::function<void(const SkyTaps&, std::vector<Fragment>&)>;

/// What is needed to build a layer's shader, apart from the layer's own keys.
struct LayerContext {
  int sky_seed = 0;
  Isa isa = Isa::scalar;
  ThermalPalette palette;
  PictureReader read_picture = nullptr;
  BlendSpace space = BlendSpace::linear;

  std::uint64_t seed_of(const LayerKeys& layer) const { return combined_seed(sky_seed, layer.seed); }
};

/// A flat picture of an object of radius 1, computed by a formula. It is transparent where |x| or |y| exceeds
/// `half_extent`. `at` returns the colour at a point, filtered over a width of `blur`.
struct ProceduralSprite {
  double half_extent;
  std::function<Rgba(Point, double blur)> at;
};

ProceduralSprite procedural_sprite(const GalaxyLayer& layer, const LayerContext& context);
ProceduralSprite procedural_sprite(const SunLayer& layer, const LayerContext& context);
ProceduralSprite procedural_sprite(const PlanetLayer& layer, const LayerContext& context);

double tangent_of(double degrees);

/// Samples the whole sprite into a texture of `side` by `side` texels.
Texture baked_texture(const ProceduralSprite& sprite, int side);

/// Returns a shader that shows the sprite in the forward direction. The object's radius is `size` degrees,
/// which must be under 90.
LayerShader billboard_shader(ProceduralSprite sprite, double size);

LayerShader shader_of(const ImageLayer& layer, const LayerContext& context);
LayerShader shader_of(const ScatterLayer& layer, const LayerContext& context);
LayerShader shader_of(const TestLayer& layer, const LayerContext& context);

/// A layer that has a procedural sprite is drawn as a billboard.
template <class Layer>
requires requires(Layer layer, LayerContext context) { procedural_sprite(layer, context); }
LayerShader shader_of(const Layer& layer, const LayerContext& context) {
  return billboard_shader(procedural_sprite(layer, context), layer.size);
}

/// Makes fragments of a shader's colours, which it converts from linear light to `space`. If the layer does
/// not fill the sky, its shape is wherever it has any light or alpha.
FragmentShader as_fragments(LayerShader shader, bool fills_sky, BlendSpace space);

FragmentShader fragment_shader_of(const NebulaLayer& layer, const LayerContext& context);
FragmentShader fragment_shader_of(const VolumeLayer& layer, const LayerContext& context);
FragmentShader fragment_shader_of(const SpriteLayer& layer, const LayerContext& context);
FragmentShader fragment_shader_of(const BillboardLayer& layer, const LayerContext& context);

/// The other layers are painted in linear light, and converted.
template <class Layer>
FragmentShader fragment_shader_of(const Layer& layer, const LayerContext& context) {
  constexpr bool kFillsSky = std::is_same_v<Layer, ImageLayer> || std::is_same_v<Layer, TestLayer>;
  return as_fragments(shader_of(layer, context), kFillsSky, context.space);
}

}  // namespace geodesic::internal
