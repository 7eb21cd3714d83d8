#pragma once

#include "geodesic/render/styles/figure/content.h"

namespace geodesic::internal {

/// Draws the annotations of a panel's scene in its box. Labels keep out of the `reserved` boxes.
void annotate_panel(Drawing& page, const PanelJob& job, const PanelContent& content, const Box& box,
                    std::vector<Box> reserved, const FigureStyle& style, const FigureRun& run);

}  // namespace geodesic::internal
