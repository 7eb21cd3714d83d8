// Traces individual rays without rendering a picture, as the command `trace` does.
#pragma once

#include "geodesic/physics/geodesics/ray_polyline.h"
#include "geodesic/render/tracing/ray_record.h"
#include "geodesic/render/tracing/run.h"

namespace geodesic::internal {

/// Returns all the results of the rays through these points of the image plane. Throws if a point is out of
/// range.
std::vector<RayRecord> trace_points(const World& world, std::span<const Point> points, const Run& run);

/// Returns the paths of those rays as far as they lie within `max_radius`, in the hole's frame. That radius
/// and the points are in the scene's unit of length. Throws unless the world has one hole and the reference
/// solver.
std::vector<RayPolyline> trace_polylines(const World& world, std::span<const Point> points, double max_radius,
                                         const Run& run);

}  // namespace geodesic::internal
