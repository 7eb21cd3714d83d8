#include "geodesic/render/styles/figure/color_bars.h"

#include <map>

#include "geodesic/render/styles/figure/decorations.h"
#include "geodesic/render/styles/figure/rasters.h"

namespace geodesic::internal {
namespace {

/// Returns the scales that have bars, by their roles.
std::map<ColorRole, std::vector<ColorScale*>> scales_with_bars(std::span<PanelContent> panels) {
  std::map<ColorRole, std::vector<ColorScale*>> scales;
  for (PanelContent& panel : panels) {
    for (ColorScale& scale : panel.color_scales) {
      if (scale.has_bar) scales[scale.role].push_back(&scale);
    }
  }
  return scales;
}

void color_items(PanelContent& panel) {
  for (ColorScale& scale : panel.color_scales) scale.axis.fit_exponent(scale.axis.magnitude());
  for (Raster& raster : items_of<Raster>(panel)) {
    if (raster.color_scale) color_raster(raster, panel.color_scales[*raster.color_scale]);
  }
  for (Curve& curve : items_of<Curve>(panel)) {
    if (!curve.color_scale) continue;
    const ColorScale& scale = panel.color_scales[*curve.color_scale];
    curve.pen.color = scale.colormap->at(scale.axis.share(curve.color_value));
  }
}

}  // namespace

ColorBars color_bars_for(std::span<PanelContent> panels, const FigureStyle& style) {
  const auto look = [](const ColorScale* scale) {
    return std::tie(scale->quantity, scale->colormap, scale->axis.scale);
  };
  ColorBars bars = ColorBars::none;
  for (const auto& [role, scales] : scales_with_bars(panels)) {
    if (!style.shared_color_bar ||
        std::ranges::adjacent_find(scales, std::not_equal_to(), look) != scales.end())
      return ColorBars::each;
    bars = ColorBars::shared;
  }
  return bars;
}

void apply_color_scales(std::span<PanelContent> panels, ColorBars bars) {
  for (const auto& [role, scales] :
       scales_with_bars(panels.first(bars == ColorBars::shared ? panels.size() : 0))) {
    for (ColorScale* scale : scales) {
      for (const ColorScale* other : scales) scale->axis.widen(other->axis);
    }
  }
  for (PanelContent& panel : panels) color_items(panel);
}

// A raster's range is not known before the layout, but its numbers are short.
double room_for_color_bars(const std::vector<PanelContent>& panels, const Font& font) {
  double room = 5.9 * font.em;
  for (const PanelContent& panel : panels) {
    for (const ColorScale& scale : panel.color_scales) {
      if (scale.role != ColorRole::raster)
        room = std::max(room, 1.5 * font.em + room_beside(scale.axis, 30 * font.em, font));
    }
  }
  return room;
}

void draw_color_bars(Drawing& page, std::span<PanelContent> panels, const Box& beside, const Font& font) {
  const auto by_role = scales_with_bars(panels);
  const double gap = 1.5 * font.em;
  const double pitch = (beside.height() + gap) / static_cast<double>(by_role.size());
  for (double index = 0; const auto& [role, scales] : by_role) {
    const Box bar = {beside.right + 0.7 * font.em, beside.top + index * pitch, beside.right + 1.5 * font.em,
                     beside.bottom - (static_cast<double>(by_role.size()) - 1 - index) * pitch};
    page.shapes.emplace_back(color_ramp(*scales.back()->colormap, bar));
    page.shapes.emplace_back(Stroke{{bar.outline()}, {kBlack, kFrameWidth}});
    draw_vertical_axis(page, scales.back()->axis, bar, 1, true, font);
    ++index;
  }
}

}  // namespace geodesic::internal
