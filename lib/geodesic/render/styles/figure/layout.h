// Arranges a figure's panels on the page. Lengths are in millimetres from its top left corner.
#pragma once

#include "geodesic/render/styles/figure/color_bars.h"
#include "geodesic/render/styles/figure/decorations.h"

namespace geodesic::internal {

struct PanelBox {
  Box box;
  TickLabels labelled;
};

struct Layout {
  std::vector<PanelBox> panels;
  double height = 0;
};

inline bool has_ticks(const PanelContent& content, const FigureStyle& style) {
  return content.is_plot() || style.axes == FigureStyle::Axes::ticks;
}

inline constexpr double kTitleFontScale = 1.125;

/// Returns the largest overflow of any panel's title.
TextOverflow heading_overflow(const std::vector<PanelContent>& panels, const Font& font);

/// Puts equal panels in a grid that fills the figure's width. Throws if there is no room for them.
Layout lay_out(const std::vector<PanelContent>& panels, const FigureStyle& style, ColorBars bars);

}  // namespace geodesic::internal
