#pragma once

#include "geodesic/base/color/rgb.h"
#include "geodesic/render/styles/color/ray_set.h"

namespace geodesic::internal {

/// Colours the hits on a chequered disk. The squares stand still, and no frequency shift changes them.
class ChequerLight {
 public:
  explicit ChequerLight(const World& world);

  /// Returns the mean colour over the footprint, for the hit with this index in the set.
  Rgb at(const RaySet& set, const Footprint& footprint, std::uint32_t hit) const;

 private:
  bool meets_top_first(Vec3 view) const;

  Pose pose_;
  double inclination_, camera_azimuth_;  ///< In degrees and in radians.
  double inner_radius_, ring_width_, sector_angle_;
  std::array<Rgb, 12> colors_;  ///< By order up to 2, then by face, then by half.
};

}  // namespace geodesic::internal
