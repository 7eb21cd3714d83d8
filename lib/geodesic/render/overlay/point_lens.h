// Finds the images of points near a hole without spin, however strongly their light is bent.
#pragma once

#include <optional>
#include <vector>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {

/// One image of a small source.
struct PointImage {
  /// Its distance from the hole in the picture: an angle, or for a distant camera a length.
  double offset;
  /// Its extent for each unit of the source's size, towards the hole and around it.
  double radial_scale, tangential_scale;
};

/// It tabulates the light's orbits u″ = 3u² − u, for u = 1/r (Misner, Thorne and Wheeler 1973, section 25.6).
/// Lengths are in the hole's mass, and radii are those of Schwarzschild.
class PointLens {
 public:
  /// Light sweeps at most this angle around the hole, which covers the first three images.
  static constexpr double kLongestSweep = 3 * kPi;

  /// `camera_u` is 0 for a distant camera, and less than 1/2.
  explicit PointLens(double camera_u);

  /// Returns the image whose light sweeps the angle `sweep` on its way from a source at `radius`. The
  /// source's `size` limits its magnification on the line of sight.
  std::optional<PointImage> image_of(double radius, double sweep, double size) const;

 private:
  double u_at(std::size_t ray, double sweep) const;

  double camera_u_;
  std::vector<double> slopes_;  ///< u′ of each ray at the camera, in rising order.
  std::vector<double> orbits_;  ///< u of each ray in turn, at evenly spaced angles.
};

}  // namespace geodesic::internal
