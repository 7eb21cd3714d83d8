#include <cassert>

#include "geodesic/render/styles/color/gas_light.h"

namespace geodesic::internal {
namespace {

class VolumeLight final : public GasLight {
 public:
  VolumeLight(const Tracer& tracer, const Shifts& shifts, PixelWidth width)
      : tracer_(tracer),
        width_(width),
        tint_([&shifts, medium = tracer.medium(), gain = tracer.medium()->color_gain()](double shift,
                                                                                        double radius) {
          return gain * shifts.disk_light(medium->temperature_at(radius), shift, radius);
        }) {}

  std::vector<Rgba> shade(const RaySet& set, std::span<const Footprint> footprints) const override {
    const std::vector<Vec3> views = central_views(set, footprints);
    std::vector<Rgba> colors(views.size());
    std::ranges::transform(tracer_.trace_medium(views, width_, tint_), colors.begin(),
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

std::unique_ptr<GasLight> volume_light(const Tracer& tracer, const Shifts& shifts, PixelWidth width) {
  assert(tracer.medium() != nullptr);
  return std::make_unique<VolumeLight>(tracer, shifts, width);
}

}  // namespace geodesic::internal
