// The tables that a web banner has in place of rays.
#pragma once

#include "geodesic/render/styles/plate/fixed_parts.h"
#include "geodesic/scene/document.h"

namespace geodesic::internal {

/// Returns a PackedImage of script/plate.js for each image order.
Json image_tables(const PlateLayout& layout, const Tracer& tracer, const FixedParts& fixed);

/// Packs one coordinate of places on the image plane, far more finely than a screen's pixels.
Json packed_coordinates(std::span<const Point> places, double Point::*coordinate, const Frame& frame);

/// Returns a closed outline of the shadow on the image plane.
std::vector<Point> shadow_outline(const Tracer& tracer);

}  // namespace geodesic::internal
