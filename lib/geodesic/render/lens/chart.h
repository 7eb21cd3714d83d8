// A camera's chart is centred on the direction of the hole, with the spin axis upright. For a distant camera
// it is the image plane; otherwise it is the whole sphere of view directions in an equidistant projection. On
// the chart, the image of every ring encloses the origin, wherever the camera is.
#pragma once

#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

/// Returns a camera at the same place whose image plane is the chart.
Camera chart_of(const Camera& camera);

/// Returns the view in which the tracer's camera sees a point of its chart.
Vec3 view_of(const Tracer& tracer, Point on_chart);

inline Point polar(double distance, double angle) {
  const auto [sin, cos] = sincos(angle);
  return {distance * cos, distance * sin};
}

}  // namespace geodesic::internal
