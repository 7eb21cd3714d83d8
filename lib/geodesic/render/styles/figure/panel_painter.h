// Draws the inside of a figure's panel: its curves, regions, rasters, labels, legend and scale bar.
#pragma once

#include "geodesic/render/styles/figure/content.h"

namespace geodesic::internal {

struct PaintedPanel {
  std::vector<std::string> warnings;
  std::vector<Box> occupied;  ///< The boxes of its labels, markers, legend and scale bar.
};

/// Draws the content into `box` on the page. Returns a warning for each thing that did not fit, worded to
/// follow the panel's name, as in "has no room for the label …".
PaintedPanel draw_content(Drawing& page, const PanelContent& content, const Box& box,
                          const FigureStyle& style);

}  // namespace geodesic::internal
