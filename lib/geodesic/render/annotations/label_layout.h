// Places the boxes of labels so that none covers another. All lengths are in the units of the page.
#pragma once

#include <span>

#include "geodesic/base/image/drawing.h"

namespace geodesic::internal {

struct LabelRequest {
  Point target;
  Point size;
  Point center;  ///< Where its box would best be.
};

/// Returns the line from the nearest point of a label's box to its target.
Polyline leader_of(const Box& box, Point target);

/// Gives each label in turn the free place that is nearest to the one it asks for, or none. A free place is
/// within `frame`, and clear of the `reserved` boxes, all targets, and the earlier labels and their leaders.
std::vector<std::optional<Box>> place_label_boxes(std::span<const LabelRequest> requests, const Box& frame,
                                                  std::vector<Box> reserved, double em);

}  // namespace geodesic::internal
