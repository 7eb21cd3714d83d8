// Traces a single ray through the Kerr metric and returns points along it, for figures that draw light paths.
#pragma once

#include <vector>

#include "geodesic/physics/geodesics/solver.h"

namespace geodesic::internal {

struct PolylineLimits {
  double far_radius = 1000;  ///< An outbound ray ends at this radius.
  double fineness = 0.02;    ///< Points are about this far apart, in radians and in ln r.
  int last_crossing = -1;    ///< The ray ends at this crossing of the plane, counted from 0; −1 is none.
};

struct RayPolyline {
  /// The points r·(sin θ cos φ, sin θ sin φ, cos θ) in Boyer-Lindquist coordinates, in order from the camera.
  /// For an ingoing observer, φ is the ingoing one.
  std::vector<std::array<double, 3>> points;
  Fate fate = Fate::failed;
};

/// Follows the ray that the observer sees along `view`, with the reference solver's series, until it reaches
/// the disk, the horizon or one of the limits. A distant observer's view is (x, y, 1).
RayPolyline ray_polyline(const TraceSetup& setting, Vec3 view, const PolylineLimits& limits);

}  // namespace geodesic::internal
