// Finds what a figure was asked to show, but cannot.
#pragma once

#include "geodesic/render/styles/figure/content.h"

namespace geodesic::internal {

/// Returns warnings about layers that lie wholly outside their frames, and text that cannot be drawn as it is
/// meant. The panels' axes must be final.
std::vector<std::string> content_warnings(const std::vector<PanelContent>& panels, const FigureStyle& style);

}  // namespace geodesic::internal
