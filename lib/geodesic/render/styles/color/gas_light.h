#pragma once

#include "geodesic/render/styles/color/ray_set.h"
#include "geodesic/render/styles/color/shifts.h"

namespace geodesic::internal {

/// The interface through which the color style shades the gas around the hole, whether a thin disk or a
/// volume.
class GasLight {
 public:
  virtual ~GasLight() = default;
  /// Returns a premultiplied colour for each footprint. It may return an empty list if no ray meets any gas.
  /// `embedded` is the light of a jet, with a footprint's index for each ray. It is added where it shows
  /// through.
  virtual std::vector<Rgba> shade(const RaySet& set, std::span<const Footprint> footprints,
                                  std::span<const Emission<Rgb>> embedded) const = 0;
};

inline std::vector<Vec3> central_views(const RaySet& set, std::span<const Footprint> footprints) {
  std::vector<Vec3> views(footprints.size());
  std::ranges::transform(footprints, views.begin(),
                         [&](const Footprint& footprint) { return set.views[footprint.center]; });
  return views;
}

/// Returns the light of a unit of a medium's emission. Both arguments must outlive the result.
Tint<Rgb> tint_of(const Medium& medium, const Shifts& shifts);

/// Returns the shading of the tracer's medium, which must exist. `tracer` and `shifts` must outlive it.
std::unique_ptr<GasLight> volume_light(const Tracer& tracer, const Shifts& shifts, PixelWidth width);
/// Does the same for a polarised medium.
std::unique_ptr<GasLight> false_color_light(const Tracer& tracer, const ThermalPalette& palette);

}  // namespace geodesic::internal
