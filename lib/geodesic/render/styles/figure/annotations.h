// Places the texts and shapes the arrowheads that mark points of a curve. Lengths are in millimetres.
#pragma once

#include "geodesic/base/image/drawing.h"

namespace geodesic::internal {

/// Returns the box beside `point` where a text of this size is within `frame` and farthest from the
/// obstacles.
Box place_annotation(Point point, Point size, const Box& frame, const Polyline& obstacles, double em);

/// Returns an arrowhead about `center` that points along `direction`.
Fill arrowhead_shape(Point center, Point direction, const Pen& pen);

}  // namespace geodesic::internal
