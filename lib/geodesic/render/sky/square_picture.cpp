// The formulas of the built-in shapes are artistic, and give sRGB values.
#include "geodesic/render/sky/square_picture.h"

#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

constexpr int kShapeSide = 256;
constexpr int kLargestSquareSide = 4096;

/// Returns the colour at a point of the square, in sRGB and not premultiplied.
using Painter = std::function<Rgba(Point)>;

double spikes_at(const SpritePicture& keys, Point p) {
  double light = 0;
  for (int spike = 0; spike < keys.spikes; ++spike) {
    const auto [sin, cos] = sincos_degrees(keys.spike_angle + 360.0 * spike / keys.spikes);
    const double along = cos * p.x + sin * p.y;
    if (along > 0)
      light += 0.7 * clamped_unit(1 - along / 0.9) * exp_negative(square((cos * p.y - sin * p.x) / 0.02));
  }
  return light;
}

Rgba glow_at(const SpritePicture& keys, Rgb tint, Point p) {
  const double r = length(p);
  const double white = clamped_unit(exp_negative(square(r / keys.core)) + spikes_at(keys, p));
  return {linear_mix(exp_negative(r / keys.falloff) * smooth_step(1, 0.6, r) * tint, kWhiteLight, white), 1};
}

Painter galaxy_painter(double tilt, Rgb tint, const LayerContext& context) {
  GalaxyLayer galaxy;
  galaxy.tilt = tilt;
  return [tint, sprite = procedural_sprite(galaxy, context)](Point p) {
    const Rgb values = encoded(0.5 * sprite.at(p, 2.0 / kShapeSide).light, BlendSpace::srgb);
    return Rgba{1 / std::max(values.largest(), 1.0) * tint * values, 1};
  };
}

Painter shape_painter(const SpritePicture& keys, const LayerContext& context) {
  using Shape = SpritePicture::Shape;
  const Rgb tint = color_in(BlendSpace::srgb, parse_hex_color(keys.color).value());
  if (keys.shape == Shape::glow) return std::bind_front(glow_at, keys, tint);
  if (keys.shape == Shape::spiral) return galaxy_painter(30, tint, context);
  if (keys.shape == Shape::edge_on) return galaxy_painter(84, tint, context);
  if (keys.shape == Shape::dust)
    return [tint](Point p) {
      const double alpha = 0.85 * pow(clamped_unit(1 - length(p) / 0.96), 1.1);
      return Rgba{alpha > 0 ? tint : Rgb(), alpha};
    };
  return [tint](Point /*p*/) { return Rgba{tint, 1}; };
}

/// The lookups stay within the centres of the outermost texels, so that the picture's edges do not fade.
Painter file_painter(const Texture& texture) {
  const double half_texel = 1.0 / texture.width();
  const Point limit = {1 - half_texel, std::max(texture.height_over_width() - half_texel, 0.0)};
  return [&texture, limit](Point p) {
    const auto [light, alpha] =
        texture.sample_planar({std::clamp(p.x, -limit.x, limit.x),
                               std::clamp(p.y * texture.height_over_width(), -limit.y, limit.y)},
                              0);
    return Rgba{encoded(alpha > 1e-6 ? 1 / alpha * light : light, BlendSpace::srgb), alpha};
  };
}

std::shared_ptr<const Texture> painted(const Painter& painter, int side, BlendMode blend, BlendSpace space) {
  const auto texel = [&](Point p, double /*blur*/) {
    const auto [values, alpha] = painter(p);
    const Rgb color = color_in(space, {values.r, values.g, values.b});
    // A colour with no alpha at all is light that covers nothing, as in an EXR file.
    return Rgba{blend == BlendMode::factors || alpha == 0 ? color : alpha * color, alpha};
  };
  return std::make_shared<const Texture>(baked_texture({1, texel}, side));
}

}  // namespace

SquarePicture::SquarePicture(const SpritePicture& keys, BlendMode blend, const LayerContext& context)
    : outline_(std::make_shared<const Texture>(kShapeSide, kShapeSide, [](int, int) {
        return Rgba{{}, 1};
      })) {
  if (keys.shape != SpritePicture::Shape::picture) {
    colors_ = painted(shape_painter(keys, context), kShapeSide, blend, context.space);
    return;
  }
  const Texture texture = load_texture(keys.file, context.read_picture);
  height_over_width_ = texture.height_over_width();
  const auto longest = static_cast<int>(round(texture.width() * std::max(height_over_width_, 1.0)));
  colors_ = painted(file_painter(texture), std::clamp(longest, kShapeSide, kLargestSquareSide), blend,
                    context.space);
}

void SquarePicture::add_fragments(const SkyTaps& taps, std::size_t first, std::size_t end, const Axes& axes,
                                  Point half_sides, Rgba tint, std::vector<Fragment>& fragments) const {
  for (std::size_t i = first; i < end; ++i) {
    const Vec3 d = axes.to_inner(taps.direction[i]);
    // The limit makes the result independent of the other taps, which only widen a search for pictures.
    if (d.z < 1e-3 || length(d - Vec3{0, 0, 1}) > length(half_sides) + 2 * taps.width[i]) continue;
    const Point p = {d.x / (d.z * half_sides.x), d.y / (d.z * half_sides.y)};
    const double blur = taps.width[i] / (d.z * sqrt(d.z * abs(half_sides.x * half_sides.y)));
    const double covered = outline_->sample_planar(p, blur).alpha;
    if (covered == 0) continue;
    const Rgba texel = colors_->sample_planar(p, blur);
    fragments.push_back({i, {tint.light * texel.light, tint.alpha * texel.alpha}, covered});
  }
}

}  // namespace geodesic::internal
