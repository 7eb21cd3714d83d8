// Thins out random points so that those which remain keep their distance.
#pragma once

#include <span>
#include <vector>

#include "geodesic/render/camera/frame.h"

namespace geodesic::internal {

/// A place that may get a dot. Lengths are in units of the image plane.
struct Candidate {
  Point place;
  double spacing;   ///< The inverse square root of the density of dots that is wanted here.
  double distance;  ///< Dots here keep this far apart.
  double margin;    ///< An upper limit on its margin, from reasons other than its neighbours.
};

/// Margins are clamped to this many spacings. A dot has its full size from there on.
inline constexpr double kFullMargin = 0.04;

/// Returns the distance between dots, in spacings, that leaves one dot for every `surplus` random candidates.
double exclusion_distance(double surplus);

/// What has become of a candidate.
struct ExclusionResult {
  /// This is in spacings, and positive if it is accepted. It says how far candidates would have to move to
  /// change that, so it varies continuously as they move.
  float margin = 0;
  /// The ink around an accepted candidate, as a fraction of what is wanted there. A dot's ink is in
  /// proportion to its margin.
  float ink = 0;
};

/// Takes the candidates in order, and accepts each unless an accepted one is too near. This is dart throwing
/// (Cook 1986). They must lie within `border` of the frame, and none may have a smaller spacing than
/// `least_spacing`.
std::vector<ExclusionResult> exclude_crowded(std::span<const Candidate> candidates, const Frame& frame,
                                             double border, double least_spacing);

}  // namespace geodesic::internal
