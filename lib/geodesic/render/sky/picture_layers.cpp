// The shaders of the layers that show a picture: panoramas, sprites from files, and procedural sprites.
#include <cassert>

#include "geodesic/render/sky/square_picture.h"
#include "geodesic/render/texture/panorama.h"

namespace geodesic::internal {
namespace {

constexpr int kBakedSide = 256;

/// Returns a shader for a flat picture that is tangent to the sky at the forward direction. `at` takes
/// positions and filter widths in units of `half_width`.
template <class Lookup>
LayerShader tangent_plane_shader(double half_width, double height_over_width, Lookup at) {
  return [half_width, height_over_width, at = std::move(at)](const SkyTaps& taps, std::span<Rgba> colors) {
    bool shows = false;
    for (std::size_t i = 0; i < taps.count; ++i) {
      const Vec3 d = taps.direction[i];
      const double margin = 2 * taps.width[i];
      if (d.z < 1e-3 || abs(d.x) > half_width * d.z + margin ||
          abs(d.y) > height_over_width * half_width * d.z + margin)
        continue;
      const double scale = 1 / (d.z * half_width);
      colors[i] = at(scale * Point{d.x, d.y}, scale * taps.width[i] / sqrt(d.z));
      shows = true;
    }
    return shows;
  };
}

}  // namespace

double tangent_of(double degrees) {
  const auto [sin, cos] = sincos_degrees(degrees);
  return sin / cos;
}

FragmentShader as_fragments(LayerShader shader, bool fills_sky, BlendSpace space) {
  return
      [shader = std::move(shader), fills_sky, space](const SkyTaps& taps, std::vector<Fragment>& fragments) {
        std::array<Rgba, SkyTaps::kCapacity> colors;
        if (!shader(taps, colors)) return;
        for (std::size_t i = 0; i < taps.count; ++i) {
          const auto [light, alpha] = colors[i];
          if (fills_sky || alpha != 0 || light.r != 0 || light.g != 0 || light.b != 0)
            fragments.push_back({i, {encoded(light, space), alpha}});
        }
      };
}

Texture baked_texture(const ProceduralSprite& sprite, int side) {
  const double texel = 2 * sprite.half_extent / side;
  return {side, side, [&](int column, int row) {
            return sprite.at(texel * Point{column + 0.5 - side / 2.0, side / 2.0 - row - 0.5}, texel);
          }};
}

// The formula is accurate only for narrow footprints. Wide ones need true averages, which come from a baked,
// mipmapped copy.
LayerShader billboard_shader(ProceduralSprite sprite, double size) {
  assert(size < 90);
  const auto texture = std::make_shared<const Texture>(baked_texture(sprite, kBakedSide));
  const double half_width = sprite.half_extent * tangent_of(size);
  return tangent_plane_shader(half_width, 1, [texture, sprite = std::move(sprite)](Point p, double blur) {
    const double coarse = std::clamp(blur * kBakedSide / 2 - 1, 0.0, 1.0);
    const Rgba mean = coarse > 0 ? texture->sample_planar(p, blur) : Rgba();
    return coarse == 1
               ? mean
               : linear_mix(sprite.at(sprite.half_extent * p, sprite.half_extent * blur), mean, coarse);
  });
}

FragmentShader fragment_shader_of(const SpriteLayer& layer, const LayerContext& context) {
  const double half_width = tangent_of(layer.size);
  // A file's own texture serves as long as it needs no stretching and no other values than linear light.
  if (layer.picture.shape == SpritePicture::Shape::picture && !layer.aspect &&
      layer.blend != BlendMode::factors && context.space == BlendSpace::linear) {
    const auto texture =
        std::make_shared<const Texture>(load_texture(layer.picture.file, context.read_picture));
    const auto at = [texture](Point p, double blur) { return texture->sample_planar(p, blur); };
    return as_fragments(tangent_plane_shader(half_width, texture->height_over_width(), at), false,
                        context.space);
  }
  const SquarePicture picture(layer.picture, layer.blend, context);
  const Point half_sides = {half_width,
                            half_width * (layer.aspect ? 1 / *layer.aspect : picture.height_over_width())};
  return [picture, half_sides](const SkyTaps& taps, std::vector<Fragment>& fragments) {
    picture.add_fragments(taps, 0, taps.count, Axes(), half_sides, {kWhiteLight, 1}, fragments);
  };
}

LayerShader shader_of(const ImageLayer& layer, const LayerContext& context) {
  const auto panorama =
      std::make_shared<const Panorama>(load_texture(layer.picture, context.read_picture), layer.axes());
  return [panorama](const SkyTaps& taps, std::span<Rgba> colors) {
    for (std::size_t i = 0; i < taps.count; ++i)
      colors[i] = panorama->sample(taps.direction[i], taps.width[i], taps.outlines, taps.pixel[i]);
    return true;
  };
}

}  // namespace geodesic::internal
