#pragma once

#include "geodesic/plate/sheet.h"
#include "geodesic/render/tracer.h"

namespace geodesic::internal {

/// The graph paper under the plate: a slightly irregular lattice, absent inside the shadow.
std::vector<Point> paper_dots(const Sheet& sheet, const Tracer& tracer);

}  // namespace geodesic::internal
