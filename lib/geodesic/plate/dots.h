#pragma once

#include "geodesic/core/progress.h"
#include "geodesic/plate/sheet.h"
#include "geodesic/render/tracer.h"

namespace geodesic::internal {

/// A dot of ink, and the gas that the ray through its centre meets.
struct Dot {
  Point center;
  int order = 0;
  double radius = 0;
  double azimuth = 0;
  double opacity = 1;
  double size = 1;  ///< Scales the diameter.
};

/// All the dots that reach into the frame, by order.
std::vector<Dot> place_dots(const Sheet& sheet, const Tracer& tracer, Stage stage);

}  // namespace geodesic::internal
