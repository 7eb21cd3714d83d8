// Timelike geodesics of the Kerr metric, in the ingoing coordinates of ingoing.h, so that they can be
// followed through the horizon.
#pragma once

#include <optional>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// An event on a worldline, and the motion there.
struct FallingBody {
  double proper_time = 0;
  double time = 0;  ///< The ingoing t, in M.
  double radius = 0;
  double inclination = 0, azimuth = 0;  ///< θ and the ingoing φ, in degrees.
  /// The velocity that `falling_observer` measures there, as (right, up, towards the hole).
  Vec3 velocity;
};

/// Returns the body when its clock reads `proper_time`, or when it falls to `end_radius` if that comes first.
/// That radius must be outside the inner horizon. There is no result if this takes more than `max_steps`
/// steps, of which an orbit takes about a thousand. The error is about 1e-10 of the radius for each orbit.
std::optional<FallingBody> fall_freely(double spin, const FallingBody& start, double proper_time,
                                       double end_radius, int max_steps);

/// Returns the velocity, in some frame, of a body that has `velocity` in another frame which moves at
/// `frame`.
Vec3 added_velocities(Vec3 velocity, Vec3 frame);

}  // namespace geodesic::internal
