#include "geodesic/render/styles/figure/decorations.h"

#include <fmt/core.h>

#include <cassert>

#include "geodesic/render/drawing/geometry.h"

namespace geodesic::internal {
namespace {

constexpr Point kUpwards = {0, -1};

std::vector<Tick> vertical_ticks(const Axis& axis, double length, double em) {
  return axis.ticks(length / (axis.label_spacing.value_or(2.6) * em));
}

double widest_label(const std::vector<Tick>& ticks, const Font& font) {
  double widest = 0;
  for (const Tick& tick : ticks)
    widest = std::max(widest, text_width(tick.label, font.scaled(kSmallFontScale)));
  return widest;
}

double length_of(const Tick& tick, double em) { return (tick.label.empty() ? 0.17 : 0.35) * em; }

void draw_horizontal_axis(Drawing& page, const Axis& axis, const Box& box, bool labelled, const Font& font) {
  const double em = font.em;
  const Font small = font.scaled(kSmallFontScale);
  Stroke marks = {{}, {kBlack, kFrameWidth}};
  double free_from = box.left - 0.45 * em;
  for (const Tick& tick : axis.ticks(box.width() / (axis.label_spacing.value_or(3.8) * em))) {
    const double x = box.left + box.width() * axis.share(tick.value);
    marks.lines.push_back({{x, box.bottom}, {x, box.bottom + length_of(tick, em)}});
    const double half = text_width(tick.label, small) / 2;
    if (!labelled || tick.label.empty() || x - half < free_from || x + half > box.right + 0.55 * em) continue;
    page.shapes.emplace_back(text_shape(tick.label, small, {{x, box.bottom + 1.05 * em}}));
    free_from = x + half + 0.3 * em;
  }
  page.shapes.emplace_back(marks);
  const std::string title = axis.title();
  const Point middle = {box.center().x, box.bottom + 2.2 * em + text_overflow(title, font).above};
  if (labelled)
    page.shapes.emplace_back(text_shape(title, fitting_font(title, font, box.width() + 1.2 * em), {middle}));
}

Box emptiest_corner(Point size, const Box& within, const Polyline& obstacles) {
  std::vector<Box> corners;
  for (const double top : {within.top, within.bottom - size.y}) {
    for (const double left : {within.right - size.x, within.left})
      corners.push_back({left, top, left + size.x, top + size.y});
  }
  return std::ranges::min(corners, {}, [&](const Box& box) {
    return std::ranges::count_if(obstacles, [&](Point p) { return box.contains(p); });
  });
}

}  // namespace

Font fitting_font(const std::string& text, const Font& font, double room) {
  return {std::min(font.em, font.em * room / text_width(text, font)), font.typeface, font.sets_math};
}

double room_beside(const Axis& axis, double length, const Font& font) {
  return widest_label(vertical_ticks(axis, length, font.em), font) + 2.1 * font.em +
         text_overflow(axis.title(), font).total();
}

double room_below(const Axis& axis, const Font& font) {
  return 2.9 * font.em + text_overflow(axis.title(), font).total();
}

void draw_vertical_axis(Drawing& page, const Axis& axis, const Box& box, double side, bool labelled,
                        const Font& font) {
  const double em = font.em;
  const double edge = side < 0 ? box.left : box.right;
  const std::vector<Tick> ticks = vertical_ticks(axis, box.height(), em);
  Stroke marks = {{}, {kBlack, kFrameWidth}};
  double last_label = HUGE_VAL;
  for (const Tick& tick : ticks) {
    const double y = box.bottom - box.height() * axis.share(tick.value);
    marks.lines.push_back({{edge, y}, {edge + side * length_of(tick, em), y}});
    if (!labelled || tick.label.empty() || last_label - y < 0.9 * em) continue;
    page.shapes.emplace_back(text_shape(tick.label, font.scaled(kSmallFontScale),
                                        {{edge + side * 0.55 * em, y}, side < 0 ? 1.0 : 0.0}));
    last_label = y;
  }
  page.shapes.emplace_back(marks);
  const std::string title = axis.title();
  const TextOverflow overflow = text_overflow(title, font);
  const double distance =
      widest_label(ticks, font) + 1.45 * em + (side < 0 ? overflow.below : overflow.above);
  if (labelled)
    page.shapes.emplace_back(text_shape(title, fitting_font(title, font, box.height() + 1.2 * em),
                                        {{edge + side * distance, box.center().y}, 0.5, kUpwards}));
}

void draw_axes(Drawing& page, const PanelContent& content, const Box& box, TickLabels labelled,
               const Font& font) {
  draw_horizontal_axis(page, content.x, box, labelled.x, font);
  draw_vertical_axis(page, content.y, box, -1, labelled.y, font);
}

Box draw_legend(Drawing& page, const PanelContent& content, const Box& box, const Polyline& obstacles,
                const Font& font) {
  const Font small = font.scaled(kSmallFontScale);
  const double em = small.em;
  Point size = {0, (1.25 * static_cast<double>(content.legend.size()) + 0.3) * em};
  for (const LegendEntry& entry : content.legend)
    size = {std::max(size.x, text_width(entry.text, small) + 3.1 * em),
            size.y + text_overflow(entry.text, small).total()};
  const Box legend = emptiest_corner(size, box.grown_by(-0.35 * font.em), obstacles);
  page.shapes.emplace_back(Fill{{legend.outline()}, content.dark ? kBlack : kWhite});
  Point at = {legend.left + 0.3 * em, legend.top + 0.78 * em};
  for (const LegendEntry& entry : content.legend) {
    const TextOverflow overflow = text_overflow(entry.text, small);
    at.y += overflow.above;
    if (entry.pen.width > 0) page.shapes.emplace_back(Stroke{{{at, at + Point{2 * em, 0}}}, entry.pen});
    if (entry.marker_radius > 0)
      page.shapes.emplace_back(Discs{{at + Point{em, 0}}, entry.marker_radius, entry.pen.color});
    page.shapes.emplace_back(
        text_shape(entry.text, small, {at + Point{2.5 * em, 0}, 0}, content.dark ? kWhite : kBlack));
    at.y += 1.25 * em + overflow.below;
  }
  return legend;
}

Box draw_beam(Drawing& page, const PanelContent& content, const Beam& beam, const Box& box, double em) {
  Polyline outline = beam.outline();
  Point reach;
  for (Point& point : outline) {
    point = content.on_page(point, box) - content.on_page({}, box);
    reach = {std::max(reach.x, point.x), std::max(reach.y, point.y)};
  }
  const Point center = Point{box.right - 0.6 * em, box.bottom - 0.6 * em} - reach;
  for (Point& point : outline) point = center + point;
  page.shapes.emplace_back(Stroke{parts_inside(outline, OrientedBox::of(box)),
                                  {content.dark ? kWhite : kBlack, 1.4 * kFrameWidth}});
  return {std::max(box.left, center.x - reach.x), std::max(box.top, center.y - reach.y), box.right,
          box.bottom};
}

Box draw_scale_bar(Drawing& page, const PanelContent& content, const Box& box, const FigureStyle& style) {
  assert(style.scale_bar.has_value());
  const Font font = {kSmallFontScale * style.font_size * kMillimetresPerPoint, style.typeface};
  const double em = font.em;
  const bool angular = content.axis_kind == AxisKind::sky && style.in_microarcseconds();
  const std::string text = fmt::format("{}{}", *style.scale_bar, angular ? " µas" : "𝑀");
  const double half = box.width() * *style.scale_bar / (content.x.max - content.x.min) / 2;
  const double reach = std::max(half, text_width(text, font) / 2);
  const Point middle = {box.left + em + reach, box.bottom - em};
  const Srgb color = content.dark ? kWhite : kBlack;
  Stroke bar = {{{middle - Point{half, 0}, middle + Point{half, 0}}}, {color, 1.4 * kFrameWidth}};
  for (const double end : {-half, half})
    bar.lines.push_back({middle + Point{end, -0.2 * em}, middle + Point{end, 0.2 * em}});
  page.shapes.emplace_back(bar);
  page.shapes.emplace_back(text_shape(text, font, {middle - Point{0, 0.85 * em}}, color));
  return {box.left, middle.y - 1.5 * em, middle.x + reach + 0.3 * em, box.bottom};
}

}  // namespace geodesic::internal
