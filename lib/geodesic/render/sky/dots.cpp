// The layer of dots, which are stars as a game draws them. A dot's profile is exp(−3.5 r²), where r runs from
// 0 at its centre to 1 at its edge.
#include "geodesic/base/math/bisection.h"
#include "geodesic/base/math/random.h"
#include "geodesic/render/sky/particles.h"
#include "geodesic/render/sky/stars.h"

namespace geodesic::internal {
namespace {

/// The profile is summed over this many rings of equal area.
constexpr std::size_t kDotRings = 12;

const std::array<double, kDotRings>& dot_profile() {
  static const std::array<double, kDotRings> kProfile = [] {
    std::array<double, kDotRings> values{};
    for (std::size_t i = 0; i < kDotRings; ++i)
      values[i] = exp(-3.5 * (static_cast<double>(i) + 0.5) / kDotRings);
    return values;
  }();
  return kProfile;
}

/// Returns the temperature whose blackbody has the same ratio of blue to red as this light.
double temperature_like(Rgb light) {
  return exp(bisect(log(1000.0), log(40000.0), [&](double logarithm) {
    const Rgb color = thermal_color(exp(logarithm));
    return color.b * light.r >= light.b * color.r;
  }));
}

}  // namespace

Rgb SkyDot::change_to(Rgb below, const LayerBlend& blend) const {
  Rgb sum;
  for (const double height : dot_profile()) {
    LayerComposite composite = {{below, 0}};
    blend.apply(height * color, 1, 1, composite);
    sum += composite.color.light - below;
  }
  return kPi * square(size / 2) / kDotRings * sum;
}

std::vector<SkyDot> dots_of(const DotLayer& layer, const LayerContext& context) {
  const Axes turn = layer.axes();
  RandomSequence random(context.seed_of(layer), ~std::uint64_t{0});
  std::vector<SkyDot> dots;
  for (const SkyParticle& particle : particles_of(layer, context))
    dots.push_back(
        {turn.to_outer(particle.direction), particle.color, random.between(layer.sizes[0], layer.sizes[1])});
  return dots;
}

std::vector<Star> DotLayer::stars(const LayerContext& context) const {
  // A dot has no flux of its own, so it is listed with the flux that it has in a panorama 4096 pixels wide.
  const double pixel = square(2 * kPi / 4096);
  std::vector<Star> result;
  for (const SkyDot& dot : dots_of(*this, context)) {
    const Rgb light = dot.change_to({}, {});
    const double flux = std::max(pixel * light.luminance() / flux_of_magnitude(0), 1e-12);
    result.push_back({dot.direction, -2.5 * log(flux) / std::numbers::ln10,
                      temperature_like(decoded(dot.color.light, context.space))});
  }
  return result;
}

}  // namespace geodesic::internal
