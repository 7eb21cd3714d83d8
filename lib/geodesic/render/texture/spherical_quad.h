// Areas of quadrilaterals on the unit sphere, whose sides are arcs of great circles.
#pragma once

#include <array>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// Four unit vectors, in order around the quadrilateral in either sense. Two neighbours may coincide.
using SphericalQuad = std::array<Vec3, 4>;

/// Returns the straight distance from `center` to the farthest corner.
double radius_about(Vec3 center, const SphericalQuad& quad);

/// Returns the solid angle, as the sum of the two triangles that meet along the diagonal from corner 0.
double solid_angle_of(const SphericalQuad& quad);

/// Returns the solid angle that the convex quadrilateral `convex` shares with the two triangles of `quad`.
double shared_solid_angle(const SphericalQuad& convex, const SphericalQuad& quad);

}  // namespace geodesic::internal
