// Traces single rays of a scene. Link with geodesic::rays, which loads no library for pictures or sound.
#pragma once

#include <array>
#include <vector>

#include "geodesic/api/scene.h"

namespace geodesic {

/// A point of the camera's image plane: +x is right and +y is up.
struct Ray {
  double x = 0;
  double y = 0;
};

/// Where a ray ends, followed back from the camera. It has failed if the solver ran out of steps.
enum class Fate { horizon = 0, disk = 1, sky = 2, failed = 3 };

/// The columns of `render-blackhole trace`. What does not apply to the fate keeps its value below.
struct RayResult {
  Fate fate = Fate::failed;
  int order = -1;      ///< Crossings of the plane that missed the disk before the hit.
  double radius = 0;   ///< Of the hit, in the scene's units.length, as is the delay.
  double azimuth = 0;  ///< Of the hit, in (−π, π].
  double shift = 0;    ///< Observed over emitted frequency, for disk and sky.
  double flux = 0;     ///< g⁴F/F_max.
  double delay = 0;    ///< Coordinate time from hit to camera; from afar, the limit of t − r − 2 ln r.
  ///< NaN from the float32 solvers.
  std::array<double, 3> sky = {0, 0, 0};  ///< Unit vector to where the light came from.
};

/// The ray through the centre of a pixel, counted from 0 at the top left. Throws if the picture has no such
/// pixel.
Ray pixel_center(const Scene& scene, int column, int row);

/// Gives one result for each ray, in order.
std::vector<RayResult> trace(const Scene& scene, const std::vector<Ray>& rays, const Options& options = {});

/// The way that a ray takes, followed back from the camera.
struct RayPath {
  /// A path passes through a disk that is see-through.
  Fate fate = Fate::failed;
  /// The points r·(sin θ cos φ, sin θ sin φ, cos θ) of Boyer-Lindquist coordinates, in the scene's
  /// units.length.
  std::vector<std::array<double, 3>> points;
};

/// Gives the part of each ray's path that lies within `max_radius`. It needs one hole and the reference
/// solver.
std::vector<RayPath> trace_paths(const Scene& scene, const std::vector<Ray>& rays, double max_radius = 1000,
                                 const Options& options = {});

}  // namespace geodesic
