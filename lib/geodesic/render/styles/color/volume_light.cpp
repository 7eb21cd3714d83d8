#include <cassert>

#include "geodesic/render/styles/color/gas_light.h"

namespace geodesic::internal {
namespace {

class VolumeLight final : public GasLight {
 public:
  VolumeLight(const Tracer& tracer, const Shifts& shifts, PixelWidth width)
      : tracer_(tracer), width_(width), tint_(tint_of(*tracer.medium(), shifts)) {}

  std::vector<Rgba> shade(const RaySet& set, std::span<const Footprint> footprints,
                          std::span<const Emission<Rgb>> embedded) const override {
    const std::vector<Vec3> views = central_views(set, footprints);
    std::vector<Rgba> colors(views.size());
    std::ranges::transform(tracer_.trace_medium(views, width_, tint_, embedded), colors.begin(),
                           [](const MediumLight<Rgb>& found) {
                             return Rgba{found.light, found.opacity};
                           });
    return colors;
  }

 private:
  const Tracer& tracer_;
  PixelWidth width_;
  Tint<Rgb> tint_;
};

}  // namespace

Tint<Rgb> tint_of(const Medium& medium, const Shifts& shifts) {
  return [&shifts, &medium, gain = medium.color_gain()](double shift, double radius) {
    const double kelvin = medium.temperature_at(radius);
    const std::optional<Rgb> color = medium.color_at(radius);
    return gain * (color ? shifts.colored_light(*color, kelvin, medium.reference_temperature(), shift, radius)
                         : shifts.disk_light(kelvin, shift, radius));
  };
}

std::unique_ptr<GasLight> volume_light(const Tracer& tracer, const Shifts& shifts, PixelWidth width) {
  assert(tracer.medium() != nullptr);
  return std::make_unique<VolumeLight>(tracer, shifts, width);
}

}  // namespace geodesic::internal
