// The scatter layer, which places many small textured sprites at random on the sky.
#include <utility>

#include "geodesic/base/math/point_tree.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/sky/layer_shader.h"
#include "geodesic/render/sky/random_placement.h"

namespace geodesic::internal {
namespace {

constexpr std::uint64_t kVariants = 8;
constexpr int kTextureSide = 128;

ProceduralSprite flare_sprite(RandomSequence& random) {
  const double spikes = random.between(0.1, 1);
  return {1, [spikes](Point p, double /*blur*/) {
            const auto spike = [](double along, double across) {
              return exp_negative(square(across / 0.014) + 4 * abs(along));
            };
            const double r = length(p);
            const double light = 8 * exp_negative(square(r / 0.04)) + 0.9 * exp_negative(r / 0.11) +
                                 spikes * (spike(p.x, p.y) + spike(p.y, p.x));
            const double faded = light * smooth_step(1, 0.4, r);
            return Rgba{faded * kWhiteLight, std::min(faded, 1.0)};
          }};
}

ProceduralSprite dust_sprite(RandomSequence& random) {
  return {1, [noise = Noise({.scale = 1.8, .gain = 0.6, .warp = 1}, random.bits())](Point p, double blur) {
            const double density =
                smooth_step(0.3, 0.8, noise.at({p.x, p.y, 0.5}, blur)) * smooth_step(1, 0, length(p));
            return Rgba{density * kWhiteLight, density};
          }};
}

ProceduralSprite galaxy_sprite(RandomSequence& random, std::uint64_t variant, const LayerContext& context) {
  GalaxyLayer galaxy;
  galaxy.seed = static_cast<int>(random.bits() >> 33U);
  galaxy.arms = variant % 4 == 3 ? 0 : 2 + static_cast<int>(variant % 4) / 2;
  galaxy.bulge = galaxy.arms == 0 ? 0.4 : random.between(0.1, 0.25);
  galaxy.windings = random.between(0.7, 1.4) * (variant % 2 == 0 ? 1 : -1);
  galaxy.tilt = random.between(20, 88);
  return procedural_sprite(galaxy, context);
}

std::vector<Texture> textures_of(const ScatterLayer& layer, const LayerContext& context) {
  using Shape = ScatterLayer::Shape;
  if (layer.shape == Shape::picture) return {load_texture(layer.picture, context.read_picture)};
  std::vector<Texture> textures;
  for (std::uint64_t variant = 0; variant < kVariants; ++variant) {
    RandomSequence random(context.seed_of(layer), ~variant);
    textures.push_back(baked_texture(layer.shape == Shape::flare  ? flare_sprite(random)
                                     : layer.shape == Shape::dust ? dust_sprite(random)
                                                                  : galaxy_sprite(random, variant, context),
                                     kTextureSide));
  }
  return textures;
}

class Scatter {
 public:
  Scatter(const ScatterLayer& layer, const LayerContext& context) : textures_(textures_of(layer, context)) {
    const std::uint64_t seed = hash_bits(context.seed_of(layer) + 1);
    for (std::uint64_t i = 0; std::cmp_less(i, layer.count); ++i)
      items_.push_back(item_of(layer, RandomSequence(seed, i)));
    thin_out(items_, MaskStack(layer.masks, context.sky_seed, context.isa), seed);
    std::vector<Vec3> directions(items_.size());
    std::ranges::transform(items_, directions.begin(), &Item::direction);
    tree_ = PointTree(directions);
    reach_ = std::max(layer.sizes[0], layer.sizes[1]) * kDegree *
             sqrt(1 + square(textures_[0].height_over_width()));
  }

  bool shade(const SkyTaps& taps, std::span<Rgba> colors) const {
    for_items_near(taps, tree_, reach_, [&](std::size_t index, std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i)
        add(items_[index], taps.direction[i], taps.width[i], colors[i]);
    });
    return true;
  }

 private:
  struct Item {
    Vec3 direction;
    Axes axes;
    double size = 0;
    Rgb tint;
    std::size_t texture = 0;
  };

  Item item_of(const ScatterLayer& layer, RandomSequence random) const {
    const Vec3 direction = random_direction(random);
    const double roll = random.between(0, 360);
    const double largeness = random.unit();
    return {direction, axes_facing(direction).to_outer(axes_facing(0, 0, roll)),
            kDegree * linear_mix(layer.sizes[0], layer.sizes[1], square(largeness) * largeness),
            linear_mix(linear_of_hex(layer.color), linear_of_hex(layer.second_color), random.unit()),
            random.bits() % textures_.size()};
  }

  void add(const Item& item, Vec3 direction, double width, Rgba& color) const {
    if (squared_length(direction - item.direction) > square(reach_ + 2 * width)) return;
    const Vec3 d = item.axes.to_inner(direction);
    if (d.z < 0.1) return;
    const Rgba texel =
        textures_[item.texture].sample_planar(1 / (d.z * item.size) * Point{d.x, d.y}, width / item.size);
    color = over({item.tint * texel.light, texel.alpha}, color);
  }

  std::vector<Texture> textures_;
  std::vector<Item> items_;
  PointTree tree_;
  double reach_ = 0;
};

}  // namespace

LayerShader shader_of(const ScatterLayer& layer, const LayerContext& context) {
  return std::bind_front(&Scatter::shade, std::make_shared<const Scatter>(layer, context));
}

}  // namespace geodesic::internal
