// Draws the axes, legends, scale bars and beams of a figure's panels. Lengths are in millimetres, and `font`
// is the figure's.
#pragma once

#include "geodesic/render/styles/figure/content.h"

namespace geodesic::internal {

/// The font size of tick labels, legends and curve labels, as a fraction of the figure's.
inline constexpr double kSmallFontScale = 0.875;
inline constexpr double kFrameWidth = 0.5 * kMillimetresPerPoint;

/// These return the space that an axis's numbers and label need beside a panel and below it.
double room_beside(const Axis& axis, double length, const Font& font);
double room_below(const Axis& axis, const Font& font);

/// Which axes of a panel get numbers and a label.
struct TickLabels {
  bool x = true, y = true;
};

void draw_axes(Drawing& page, const PanelContent& content, const Box& box, TickLabels labelled,
               const Font& font);
/// Draws ticks and numbers outside a vertical edge. `side` is −1 for the left edge and 1 for the right.
void draw_vertical_axis(Drawing& page, const Axis& axis, const Box& box, double side, bool labelled,
                        const Font& font);

/// Returns the font, reduced if the text would be wider than `room`.
Font fitting_font(const std::string& text, const Font& font, double room);

/// Draws the legend in the corner that holds the fewest `obstacles`, and returns the box that it covers.
Box draw_legend(Drawing& page, const PanelContent& content, const Box& box, const Polyline& obstacles,
                const Font& font);
/// Draws the ellipse of a beam in the bottom right corner, and returns the box that it covers.
Box draw_beam(Drawing& page, const PanelContent& content, const Beam& beam, const Box& box, double em);
/// Draws the scale bar, which the style must have, and returns the box that it covers.
Box draw_scale_bar(Drawing& page, const PanelContent& content, const Box& box, const FigureStyle& style);

}  // namespace geodesic::internal
