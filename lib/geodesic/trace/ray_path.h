#pragma once

#include <vector>

#include "geodesic/math/point.h"
#include "geodesic/trace/solver.h"

namespace geodesic::internal {

struct PathLimits {
  double far_radius = 1000;
  double fineness = 0.02;  ///< Points are about this far apart, in radians and in ln r.
  int last_crossing = -1;  ///< The path also ends at this crossing of the plane, from 0.
};

struct RayPath {
  std::vector<std::array<double, 3>> points;  ///< r times the unit vector of (θ, φ), from the camera on.
  Fate fate = Fate::failed;
};

/// One ray of a distant camera, by the reference solver's series, until the disk, the horizon or the far
/// radius.
RayPath ray_path(const TraceSetting& setting, Point ray, const PathLimits& limits);

}  // namespace geodesic::internal
