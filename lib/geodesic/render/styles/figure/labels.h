// Finds room for the labels of curves. All lengths are in millimetres.
#pragma once

#include "geodesic/render/drawing/geometry.h"
#include "geodesic/render/drawing/text.h"

namespace geodesic::internal {

struct LabelledLine {
  Polyline points;
  std::string label;  ///< A line with no label is only an obstacle.
  int group = 0;      ///< One label must be found for each group of lines.
};

struct PlacedLabel {
  std::size_t line;  ///< The index of the line that it labels.
  OrientedBox box;
  Polyline leader = {};  ///< It joins the line to the label, if the label did not fit on the line.
};

/// A label sits in a gap of its line, or else nearby with a leader. It touches no other line or label, and
/// stays within `frame` and out of `reserved`. A group for which there is no such place gets none.
std::vector<PlacedLabel> place_labels(const std::vector<LabelledLine>& lines, const Box& frame,
                                      const std::vector<Box>& reserved, const Font& font);

}  // namespace geodesic::internal
