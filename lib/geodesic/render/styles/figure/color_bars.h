// Applies a figure's colour scales, and draws their bars.
#pragma once

#include "geodesic/render/styles/figure/content.h"

namespace geodesic::internal {

/// Whether a figure has no colour bar, one set for all panels, or one for each.
enum class ColorBars { none, shared, each };

/// Panels share their bars if the style allows it and all scales with the same role are alike.
ColorBars color_bars_for(std::span<PanelContent> panels, const FigureStyle& style);

/// Gives shared scales a common range, and then colours the rasters and the curves.
void apply_color_scales(std::span<PanelContent> panels, ColorBars bars);

/// Returns the space that colour bars need to the right of a panel.
double room_for_color_bars(const std::vector<PanelContent>& panels, const Font& font);

/// Draws one bar for each role that the panels' scales have, one above another, to the right of `beside`.
void draw_color_bars(Drawing& page, std::span<PanelContent> panels, const Box& beside, const Font& font);

}  // namespace geodesic::internal
