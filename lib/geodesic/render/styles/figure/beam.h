// A telescope's beam: the elliptical Gaussian by which it blurs the sky.
#pragma once

#include <span>

#include "geodesic/base/image/drawing.h"
#include "geodesic/render/camera/frame.h"

namespace geodesic::internal {

/// Its widths are full widths at half maximum, in M.
struct Beam {
  double major = 0;
  double minor = 0;
  double angle = 0;  ///< Of the major axis, in degrees east of north.

  /// Returns the ellipse at half maximum, about the origin of the image plane.
  Polyline outline() const;
};

/// Convolves maps on this frame with the beam, taking the sky outside the frame to be dark. A map may be
/// empty.
void convolve(std::span<std::vector<double>> maps, const Frame& frame, const Beam& beam);

}  // namespace geodesic::internal
