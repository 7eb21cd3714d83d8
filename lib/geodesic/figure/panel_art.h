#pragma once

#include "geodesic/figure/content.h"

namespace geodesic::internal {

/// Draws the layers with their labels, legend and scale bar. Returns the labels that found no room.
std::vector<std::string> draw_content(Drawing& page, const Content& content, const Box& box,
                                      const FigureStyle& style);

}  // namespace geodesic::internal
