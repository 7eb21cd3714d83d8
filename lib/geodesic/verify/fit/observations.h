// Chooses the pixels of a candidate that a scene is fitted to.
#pragma once

#include "geodesic/verify/compare/ray_data.h"

namespace geodesic::internal {

/// What one pixel's ray met: either the disk or the sky.
struct Observation {
  int column, row;
  std::optional<PixelHit> hit;
  Vec3 sky = {};
  /// These are the numbers of pixels over which the candidate's ln r, its azimuth and its direction on the
  /// sky change by 1. They turn a difference in each into a distance in the picture.
  double pixels_per_log_radius = 0, pixels_per_azimuth = 0, pixels_per_sky_angle = 0;
};

/// No conclusion is drawn from fewer observations than this.
inline constexpr std::size_t kFewestObservations = 30;

/// Returns a few hundred pixels, all from parts of the picture that are smooth. Hits are spread evenly over
/// the logarithm of the radius, since the inner disk tells the most about the hole.
std::vector<Observation> choose_observations(const RayData& data);

/// The least and the greatest radius of a candidate's hits, in its own unit. `most` is 0 if it has none.
struct RadiusRange {
  double least = HUGE_VAL, most = 0;
};

RadiusRange shown_radii(const RayData& data);

/// The length of the runs below.
inline constexpr std::size_t kRunLength = 4;

/// Returns, one after another, runs of evenly spaced pixels that start at some of the observations. All of a
/// run has the weights of its first pixel.
std::vector<Observation> runs_from(const RayData& data, std::span<const Observation> starts);

}  // namespace geodesic::internal
