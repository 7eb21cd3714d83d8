#pragma once

#include "geodesic/render/sky/layer_shader.h"
#include "geodesic/render/styles/color/chequer_light.h"
#include "geodesic/render/styles/color/gas_light.h"

namespace geodesic::internal {

/// Shades the thin disk as a blackbody, with its streaks, hot spots and texture.
class DiskLight final : public GasLight {
 public:
  /// `shifts` must outlive this object. `cache` may be null.
  DiskLight(const World& world, const Shifts& shifts, const LayerContext& context, FrameCache* cache);

  /// Composites the hits of each footprint's central ray from front to back.
  std::vector<Rgba> shade(const RaySet& set, std::span<const Footprint> footprints,
                          std::span<const Emission<Rgb>> embedded) const override;

 private:
  /// The index of a footprint, and the index in the ray set of one hit of its central ray.
  struct FootprintHit {
    std::uint32_t footprint, hit;
  };

  /// One short-lived copy of the streak pattern. A film cross-fades between two copies and keeps replacing
  /// them, so that the disk's differential rotation never winds the streaks up tightly.
  struct Generation {
    double shear, weight, offset;
  };

  Generation generation_at(const RaySet::Hit& hit, int copy) const;
  /// Returns the points in noise space at which one copy of the streak pattern is sampled for the hits.
  std::vector<Vec3> noise_positions(std::span<const RaySet::Hit> hits, int copy) const;
  Rgba texel_at(const RaySet& set, const Footprint& footprint, std::uint32_t hit) const;
  /// Returns, for each hit, the logarithm of the factor by which the streaks change its temperature.
  std::vector<double> streaks_at(const RaySet& set, std::span<const Footprint> footprints,
                                 std::span<const FootprintHit> hits) const;
  /// `heating` is that factor itself.
  Rgba gas_at(const RaySet::Hit& hit, double heating) const;
  /// Returns the disk's opacity at the hit, which scales its light too.
  double cover_at(const RaySet::Hit& hit, double heating) const;
  Rgba chequer_at(const RaySet& set, const Footprint& footprint, std::uint32_t hit) const;
  double temperature_at(const RaySet::Hit& hit) const;

  DiskLook look_;
  ColorRamp ramp_;
  std::vector<HotSpot> spots_;
  Annulus annulus_;
  OrderGains gains_;
  double spin_;
  Clock clock_;
  const Shifts& shifts_;
  Isa isa_;
  Noise noise_;
  std::shared_ptr<const Texture> texture_;
  std::optional<ChequerLight> chequer_;
  double radiance_per_candela_;
};

}  // namespace geodesic::internal
