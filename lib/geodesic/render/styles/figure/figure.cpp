#include "geodesic/render/styles/figure/figure.h"

#include <fmt/format.h>

#include <cassert>

#include "geodesic/render/styles/figure/figure_warnings.h"
#include "geodesic/render/styles/figure/layout.h"
#include "geodesic/render/styles/figure/panel_annotations.h"
#include "geodesic/render/styles/figure/panel_painter.h"
#include "geodesic/render/styles/figure/rasters.h"

namespace geodesic::internal {
namespace {

/// Plots share their ranges if they measure the same things on the same scales.
void share_plot_ranges(std::vector<PanelContent>& panels) {
  const auto look = [](const PanelContent& panel) {
    return std::tie(panel.axis_kind, panel.x.scale, panel.y.scale, panel.x.label, panel.y.label);
  };
  for (PanelContent& panel : panels) {
    for (const PanelContent& other : panels) {
      if (!panel.is_plot() || look(panel) != look(other)) continue;
      panel.x.widen(other.x);
      panel.y.widen(other.y);
    }
  }
}

/// Axes with the same unit get the same prefix.
void fit_exponents(PanelContent& panel) {
  const bool is_alike = !panel.x.unit.empty() && panel.x.unit == panel.y.unit;
  panel.x.fit_exponent((is_alike ? panel.y : panel.x).magnitude());
  panel.y.fit_exponent(panel.y.magnitude());
}

void trace_rasters(PanelContent& panel, const Box& box, const FigureRun& run) {
  for (Raster& raster : items_of<Raster>(panel)) {
    const Point from = panel.on_page({raster.view.left, raster.view.top}, box);
    const Point to = panel.on_page({raster.view.right, raster.view.bottom}, box);
    trace_raster(raster, panel, {from.x, from.y, to.x, to.y}, run);
  }
}

void draw_title(Drawing& page, const FigureStyle& style) {
  const double em = style.font().em;
  const Font font = style.font().scaled(kTitleFontScale);
  page.shapes.emplace_back(text_shape(style.title, fitting_font(style.title, font, style.width - em),
                                      {{style.width / 2, em + text_overflow(style.title, font).above}}));
}

/// Draws the panels' letters and titles, all in the largest font size at which every one fits.
void draw_headings(Drawing& page, const std::vector<PanelContent>& panels, const Layout& layout,
                   const FigureStyle& style) {
  const double lift = 0.75 * style.font().em + heading_overflow(panels, style.font()).below;
  const bool lettered = style.letters && panels.size() > 1;
  std::vector<std::string> texts;
  Font font = style.font();
  for (std::size_t i = 0; i < panels.size(); ++i) {
    texts.push_back((lettered ? fmt::format("({})  ", static_cast<char>('a' + i)) : "") + panels[i].title);
    font.em = std::min(font.em, fitting_font(texts[i], style.font(), layout.panels[i].box.width()).em);
  }
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const Box& box = layout.panels[i].box;
    const Point anchor = {lettered ? box.left : box.center().x, box.top - lift};
    page.shapes.emplace_back(text_shape(texts[i], font, {anchor, lettered ? 0 : 0.5}));
  }
}

void draw_frame(Drawing& page, const PanelContent& panel, const PanelBox& place, const FigureStyle& style) {
  if (has_ticks(panel, style) || style.axes == FigureStyle::Axes::box)
    page.shapes.emplace_back(Stroke{{place.box.outline()}, {kBlack, kFrameWidth}});
  if (has_ticks(panel, style)) draw_axes(page, panel, place.box, place.labelled, style.font());
}

void draw_bars(Drawing& page, std::vector<PanelContent>& panels, const Layout& layout, ColorBars bars,
               const Font& font) {
  Box all = layout.panels.front().box;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const Box& box = layout.panels[i].box;
    all = {all.left, all.top, std::max(all.right, box.right), box.bottom};
    if (bars == ColorBars::each) draw_color_bars(page, {&panels[i], 1}, box, font);
  }
  if (bars == ColorBars::shared) draw_color_bars(page, panels, all, font);
}

/// Makes text and lines white if the page is dark, from the shape with the index `first` on.
void suit_to_page(Drawing& page, std::size_t first) {
  if (luminance_of(page.ground.value_or(kWhite)) >= 0.5) return;
  for (Shape& shape : std::span(page.shapes).subspan(first)) {
    if (auto* stroke = std::get_if<Stroke>(&shape)) stroke->pen.color = kWhite;
    if (auto* fill = std::get_if<Fill>(&shape)) fill->color = kWhite;
  }
}

void draw_panel(Drawing& page, const PanelJob& job, const PanelContent& panel, const PanelBox& place,
                const FigureStyle& style, const FigureRun& run, std::size_t index) {
  if (page.ground != kWhite && !panel.dark) page.shapes.emplace_back(Fill{{place.box.outline()}, kWhite});
  const PaintedPanel painted = draw_content(page, panel, place.box, style);
  for (const std::string& warning : painted.warnings)
    run.warnings.push_back(fmt::format("panel {} {}; lower style.font_size", index, warning));
  annotate_panel(page, job, panel, place.box, painted.occupied, style, run);
  const std::size_t frame_start = page.shapes.size();
  draw_frame(page, panel, place, style);
  suit_to_page(page, frame_start);
}

std::string table_of(const std::vector<PanelContent>& panels) {
  const auto cell = [](const auto& value) { return value ? fmt::format("{}", *value) : ""; };
  std::string text = "quantity,level,order,curve,x,y,panel\n";
  int count = 0;
  for (std::size_t panel = 0; panel < panels.size(); ++panel) {
    for (const Curve& curve : items_of<const Curve>(panels[panel])) {
      if (curve.name.quantity.empty()) continue;
      const std::string head = fmt::format("{},{},{},{}", curve.name.quantity, cell(curve.name.level),
                                           cell(curve.name.order), count++);
      for (const Point& p : curve.points)
        fmt::format_to(std::back_inserter(text), "{},{},{},{}\n", head, p.x + 0.0, p.y + 0.0, panel);
    }
  }
  return text;
}

}  // namespace

Figure make_figure(const FigureStyle& style, const std::vector<PanelJob>& jobs, const FigureRun& run,
                   Stage stage) {
  assert(!jobs.empty());
  std::vector<PanelContent> panels;
  for (const PanelJob& job : jobs) {
    panels.push_back(content_of(job, style, run));
    stage.part(0.5).finish_one_of(jobs.size());
  }
  if (style.shared_axes) share_plot_ranges(panels);
  std::ranges::for_each(panels, fit_exponents);
  const ColorBars bars = color_bars_for(panels, style);
  const Layout layout = lay_out(panels, style, bars);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    trace_rasters(panels[i], layout.panels[i].box, run);
    stage.part(0.5).finish_one_of(panels.size());
  }
  apply_color_scales(panels, bars);

  Drawing page = {style.width, layout.height, parse_hex_color(style.page_color), style.title};
  draw_title(page, style);
  suit_to_page(page, 0);
  for (std::size_t i = 0; i < panels.size(); ++i)
    draw_panel(page, jobs[i], panels[i], layout.panels[i], style, run, i);
  const std::size_t headings_start = page.shapes.size();
  draw_headings(page, panels, layout, style);
  draw_bars(page, panels, layout, bars, style.font());
  suit_to_page(page, headings_start);
  std::ranges::copy(content_warnings(panels, style), std::back_inserter(run.warnings));
  return {std::move(page), table_of(panels)};
}

}  // namespace geodesic::internal
