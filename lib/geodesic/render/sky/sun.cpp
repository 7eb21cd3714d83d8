// Draws a nearby star with linear limb darkening, granulation, spots and a corona. The formulas are artistic,
// and lengths are in the star's radii.
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/sky/layer_shader.h"

namespace geodesic::internal {
namespace {

class Sun {
 public:
  Sun(const SunLayer& layer, const LayerContext& context)
      : layer_(layer),
        palette_(context.palette),
        cells_({.scale = 26, .octaves = 3, .gain = 0.5, .ridged = true}, context.seed_of(layer)),
        activity_({.scale = 3.2, .octaves = 7, .gain = 0.6}, context.seed_of(layer) + 1),
        streamers_({.scale = 2.2, .octaves = 6, .gain = 0.6}, context.seed_of(layer) + 2) {}

  Rgba operator()(Point p, double blur) const {
    const double r = length(p);
    const double inside = coverage(1 - r, blur);
    const Rgba face = {inside > 0 ? surface_at(p, blur) : Rgb(), 1};
    return linear_mix(Rgba{inside < 1 ? corona_at(p, std::max(r, 1.0), blur) : Rgb(), 0}, face, inside);
  }

 private:
  /// Darker parts are also cooler, because a blackbody's radiance is proportional to T⁴.
  Rgb surface_at(Point p, double blur) const {
    const double facing = sqrt(std::max(1 - squared_length(p), 0.0));
    const Vec3 normal = {p.x, p.y, facing};
    const double width = blur / std::max(facing, 0.15);
    const double activity = activity_.at(normal, width);
    const double spots =
        0.55 * smooth_step(0.685, 0.705, activity) + 0.4 * smooth_step(0.715, 0.735, activity);
    const double faculae = smooth_step(0.56, 0.68, activity) * (1 - facing);
    const double texture = 1 + layer_.granulation * (1.1 * (0.55 - cells_.at(normal, width)) + 1.2 * faculae);
    const double light = (1 - layer_.limb_darkening * (1 - facing)) * texture *
                         (1 - clamped_unit(2 * layer_.granulation) * spots);
    return light * palette_(layer_.temperature * sqrt(sqrt(light)));
  }

  Rgb corona_at(Point p, double r, double blur) const {
    if (r >= layer_.corona_size) return {};
    const double rays = exp(5 * (streamers_.at({p.x / r, p.y / r, 0.07 * r}, blur / r) - 0.5));
    const double glow =
        0.5 * exp_negative(22 * (r - 1)) + 0.4 * rays / square(square(r) * r) + 0.1 * rays / square(r);
    return layer_.corona * glow * square(smooth_step(layer_.corona_size, 1, r)) *
           palette_(0.85 * layer_.temperature);
  }

  SunLayer layer_;
  ThermalPalette palette_;
  Noise cells_, activity_, streamers_;
};

}  // namespace

ProceduralSprite procedural_sprite(const SunLayer& layer, const LayerContext& context) {
  // The extent decides how the sprite is filtered, so it must not follow the size of an absent corona.
  return {layer.corona > 0 ? layer.corona_size : SunLayer().corona_size, Sun(layer, context)};
}

}  // namespace geodesic::internal
