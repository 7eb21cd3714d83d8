#include <cassert>

#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/render/styles/color/gas_light.h"

namespace geodesic::internal {
namespace {

class FalseColorLight final : public GasLight {
 public:
  FalseColorLight(const Tracer& tracer, const ThermalPalette& palette)
      : tracer_(tracer),
        palette_(palette),
        look_(tracer.world().disk->false_color()),
        frequency_(tracer.world().units.frequency),
        // The Rayleigh-Jeans law defines the brightness temperature.
        white_intensity_(2 * kBoltzmannCgs * look_.white_point * square(frequency_ / kLightSpeedCgs) /
                         kJanskyCgs) {}

  std::vector<Rgba> shade(const RaySet& set, std::span<const Footprint> footprints,
                          std::span<const Emission<Rgb>> /*embedded*/) const override {
    std::vector<Rgba> colors(footprints.size());
    std::ranges::transform(tracer_.trace_polarized(central_views(set, footprints), {&frequency_, 1}),
                           colors.begin(), [&](const PolarizedLight& found) {
                             return Rgba{
                                 found.has_failed ? found.light.i * kWhiteLight : color_of(found.light.i),
                                 found.opacity};
                           });
    return colors;
  }

 private:
  Rgb color_of(double intensity) const {
    constexpr double kReddest = 1000;
    const double luminance = pow(std::clamp(intensity / white_intensity_, 0.0, 1e30), look_.contrast);
    // As for a blackbody, the colour's temperature goes with the fourth root of the luminance. It stops
    // rising at the white point, so that bloom keeps the colour.
    return luminance *
           palette_(std::max(look_.color_temperature * sqrt(sqrt(min(luminance, 1.0))), kReddest));
  }

  const Tracer& tracer_;
  ThermalPalette palette_;
  FalseColor look_;
  double frequency_;
  double white_intensity_;  ///< In Jy/sr.
};

}  // namespace

std::unique_ptr<GasLight> false_color_light(const Tracer& tracer, const ThermalPalette& palette) {
  assert(tracer.has_polarized_medium());
  return std::make_unique<FalseColorLight>(tracer, palette);
}

}  // namespace geodesic::internal
