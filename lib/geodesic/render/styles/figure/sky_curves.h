// The curves of curves.h are found with the spin axis upright. This brings them to the sky of any distant
// camera.
#pragma once

#include "geodesic/base/image/drawing.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {

/// Returns the world with its spin axis upright in the picture, and without any medium.
World upright_world(World world);

/// Turns points of the upright picture by the camera's position angle and tilt.
Polyline on_sky(Polyline points, const Camera& camera);

/// Returns how far a curve's segments may stray from it, in M, in a view of this width.
double curve_tolerance(double view_width);

/// Says why a circle of the equatorial plane has no image of this order, if it has none.
std::optional<std::string> why_no_image(const World& world, double radius, int order);

}  // namespace geodesic::internal
