// The data channels of a candidate, as the grade and the fit read them.
#pragma once

#include "geodesic/base/math/vec3.h"
#include "geodesic/verify/diff/image_pair.h"

namespace geodesic::internal {

/// Where one pixel's ray met the disk. The radius is in the candidate's own unit.
struct PixelHit {
  double radius;
  std::optional<double> azimuth;
  std::optional<int> order;
};

/// One side of a pair of images, which must outlive this object.
class RayData {
 public:
  explicit RayData(const ImagePair& pair, Channel ChannelPair::*side = &ChannelPair::candidate);

  Size size() const { return size_; }
  bool has_radius() const { return radius_ != nullptr; }
  bool has_azimuth() const { return azimuth_ != nullptr; }
  bool has_sky() const { return sky_[0] != nullptr && sky_[1] != nullptr && sky_[2] != nullptr; }

  /// These give nothing if the pixel is outside the picture, or has no such data.
  std::optional<PixelHit> hit_at(int column, int row) const;
  std::optional<Vec3> sky_at(int column, int row) const;
  std::optional<double> flux_at(int column, int row) const;

 private:
  /// Returns nothing for a value that is not finite, too.
  std::optional<double> value_at(const Channel* channel, int column, int row) const;

  Size size_;
  const Channel *radius_, *azimuth_, *order_, *flux_;
  std::array<const Channel*, 3> sky_;
};

}  // namespace geodesic::internal
