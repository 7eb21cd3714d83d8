#include "geodesic/render/styles/figure/annotations.h"

#include <algorithm>

#include "geodesic/base/math/elementary.h"
#include "geodesic/render/drawing/geometry.h"

namespace geodesic::internal {
namespace {

double distance_from(const Box& box, Point p) {
  return length(Point{std::max({box.left - p.x, 0.0, p.x - box.right}),
                      std::max({box.top - p.y, 0.0, p.y - box.bottom})});
}

/// Is larger the more the box is crowded. An obstacle counts by how deep it lies within `reach` of the box.
double crowding_of(const Box& box, const Polyline& obstacles, double reach) {
  double sum = 0;
  for (const Point& obstacle : obstacles)
    sum += square(square(std::max(0.0, 1 - distance_from(box, obstacle) / reach)));
  return sum;
}

}  // namespace

Box place_annotation(Point point, Point size, const Box& frame, const Polyline& obstacles, double em) {
  constexpr int kDirections = 24;
  const Point half = 0.5 * size;
  std::vector<Box> candidates;
  for (int i = 0; i < kDirections; ++i) {
    const auto [sin, cos] = sincos_degrees(360.0 * i / kDirections);
    const double to_edge = 1 / std::max(abs(cos) / std::max(half.x, 1e-9), abs(sin) / half.y);
    const Point wanted = point + (to_edge + 0.5 * em) * Point{cos, sin};
    const Point center = {std::max(std::min(wanted.x, frame.right - half.x), frame.left + half.x),
                          std::max(std::min(wanted.y, frame.bottom - half.y), frame.top + half.y)};
    candidates.push_back({center.x - half.x, center.y - half.y, center.x + half.x, center.y + half.y});
  }
  return std::ranges::min(candidates, {},
                          [&](const Box& box) { return crowding_of(box, obstacles, 1.5 * em); });
}

Fill arrowhead_shape(Point center, Point direction, const Pen& pen) {
  if (!(length(direction) > 0)) return {};
  const Point along = (0.45 + 1.6 * pen.width) / length(direction) * direction;
  const Point across = 0.7 * perpendicular(along);
  return {{{center + along, center - along + across, center - 0.5 * along, center - along - across,
            center + along}},
          pen.color};
}

}  // namespace geodesic::internal
