#include "geodesic/render/styles/figure/panel_painter.h"

#include <map>

#include "geodesic/base/core/text.h"
#include "geodesic/render/drawing/text.h"
#include "geodesic/render/styles/figure/annotations.h"
#include "geodesic/render/styles/figure/decorations.h"
#include "geodesic/render/styles/figure/labels.h"

namespace geodesic::internal {
namespace {

constexpr double kHatchSpacing = 0.7;

/// Returns a black stroke that shows a little all around straight lines.
Stroke dark_edge_of(Stroke stroke) {
  constexpr double kEdge = 0.15 * kMillimetresPerPoint;
  for (Polyline& line : stroke.lines) {
    const Point span = line.back() - line.front();
    const Point step = kEdge / std::max(length(span), 1e-9) * span;
    line = {line.front() - step, line.back() + step};
  }
  stroke.pen = {kBlack, stroke.pen.width + 2 * kEdge};
  return stroke;
}

class PanelPainter {
 public:
  PanelPainter(Drawing& page, const PanelContent& content, const Box& box, const FigureStyle& style)
      : page_(page),
        content_(content),
        box_(box),
        style_(style),
        em_(style.font().em),
        small_(style.font().scaled(kSmallFontScale)) {
    for (const Curve& curve : items_of<const Curve>(content)) add_visible_parts(curve);
  }

  PaintedPanel paint() {
    Drawing overlay;
    labels_ = place_labels(lines_, box_, draw_overlays(overlay), small_);
    page_.shapes.emplace_back(Clip{box_});
    if (content_.background) draw(*content_.background);
    draw(Stroke{zero_lines(), {{0.75, 0.75, 0.75}, 0.7 * kFrameWidth}});
    for (const auto& item : content_.items) std::visit([&](const auto& kind) { draw(kind); }, item);
    for (const PlacedLabel& label : labels_) draw(label);
    page_.shapes.insert(page_.shapes.end(), overlay.shapes.begin(), overlay.shapes.end());
    page_.shapes.emplace_back(Clip{});
    for (const std::string& label : unplaced())
      warnings_.push_back("has no room for the label " + in_quotes(label));
    for (const PlacedLabel& label : labels_) {
      const Polyline corners = label.box.outline();
      const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
      const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
      reserved_.push_back({left.x, top.y, right.x, bottom.y});
    }
    return {warnings_, reserved_};
  }

 private:
  Polyline on_page(Polyline points) const {
    for (Point& point : points) point = content_.on_page(point, box_);
    return points;
  }

  void add_visible_parts(const Curve& curve) {
    const auto key = std::tuple(curve.name.quantity, curve.name.order, curve.label);
    const int group = groups_.emplace(key, static_cast<int>(groups_.size())).first->second;
    const Polyline points = on_page(curve.points);
    for (const Polyline& part :
         parts_inside(curve.pen.width > 0 ? points : Polyline(), OrientedBox::of(box_))) {
      lines_.push_back({part, curve.label, group});
      owners_.push_back(&curve);
    }
    for (const Point& point : curve.marker_radius > 0 ? points : Polyline()) {
      const Box marker = Box{point.x, point.y, point.x, point.y}.grown_by(curve.marker_radius);
      if (box_.contains(point)) reserved_.push_back(marker);
    }
  }

  /// Draws the annotations of points that are in the frame, and reserves their boxes. One that would cover
  /// another is left out.
  void draw_annotations(Drawing& overlay, Polyline obstacles) {
    for (const Polyline& line : zero_lines())
      std::ranges::copy(resampled(line, 1), std::back_inserter(obstacles));
    std::vector<Box> placed;
    for (const Annotation& note : items_of<const Annotation>(content_)) {
      if (!box_.contains(content_.on_page(note.point, box_))) continue;
      const Point size = {text_width(note.text, small_), kCapHeight * small_.em};
      const Box place = place_annotation(content_.on_page(note.point, box_), size, box_.grown_by(-0.25 * em_),
                                         obstacles, small_.em);
      if (std::ranges::any_of(placed, [&](const Box& other) { return other.overlaps(place); })) {
        warnings_.push_back("has no room for the label " + in_quotes(note.text));
        continue;
      }
      overlay.shapes.emplace_back(text_shape(note.text, small_, {place.center()}, note.color));
      std::ranges::copy(resampled(place.outline(), 0.25), std::back_inserter(obstacles));
      placed.push_back(place);
    }
    reserved_.insert(reserved_.end(), placed.begin(), placed.end());
  }

  /// Draws the scale bar, the beam, the annotations and the legend, and returns all the boxes that labels
  /// must keep out of.
  std::vector<Box> draw_overlays(Drawing& overlay) {
    Polyline obstacles;
    for (const LabelledLine& line : lines_)
      std::ranges::copy(resampled(line.points, 0.5), std::back_inserter(obstacles));
    for (const Box& marker : reserved_) obstacles.insert(obstacles.end(), 10, marker.center());
    if (style_.scale_bar && !content_.is_plot()) {
      reserved_.push_back(draw_scale_bar(overlay, content_, box_, style_));
      obstacles.insert(obstacles.end(), 1000, reserved_.back().center());
    }
    if (content_.beam) {
      reserved_.push_back(draw_beam(overlay, content_, *content_.beam, box_, em_));
      obstacles.insert(obstacles.end(), 1000, reserved_.back().center());
    }
    const std::size_t first_annotation = reserved_.size();
    draw_annotations(overlay, obstacles);
    for (const Box& text : std::span(reserved_).subspan(first_annotation))
      obstacles.insert(obstacles.end(), 10, text.center());
    if (content_.legend.empty()) return reserved_;
    reserved_.push_back(draw_legend(overlay, content_, box_, obstacles, style_.font()));
    if (std::ranges::any_of(obstacles,
                            [&](Point p) { return reserved_.back().grown_by(-0.3 * em_).contains(p); }))
      warnings_.emplace_back("has no corner where its legend hides nothing");
    return reserved_;
  }

  /// Draws a stroke, leaving a gap wherever it passes through a label.
  void draw(Stroke stroke) {
    for (const PlacedLabel& label : labels_) {
      std::vector<Polyline> parts;
      for (const Polyline& line : stroke.lines)
        std::ranges::move(parts_outside(line, label.box), std::back_inserter(parts));
      stroke.lines = std::move(parts);
    }
    if (!stroke.lines.empty()) page_.shapes.emplace_back(std::move(stroke));
  }

  void draw(const Curve& curve) {
    Stroke stroke = {{}, curve.pen};
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      if (owners_[i] == &curve) stroke.lines.push_back(lines_[i].points);
    }
    if (curve.has_dark_edge) draw(dark_edge_of(stroke));
    draw(std::move(stroke));
    if (curve.marker_radius == 0) return;
    Discs markers = {on_page(curve.points), curve.marker_radius, curve.pen.color};
    std::erase_if(markers.centers, [&](Point p) { return !box_.grown_by(curve.marker_radius).contains(p); });
    // A rim keeps every colour of a map visible.
    if (curve.color_scale)
      page_.shapes.emplace_back(
          Discs{markers.centers, markers.radius + 0.6 * kFrameWidth, content_.dark ? kWhite : kBlack});
    page_.shapes.emplace_back(std::move(markers));
  }

  void draw(const Region& region) {
    if (region.hatched)
      return draw(Stroke{hatching(on_page(region.outlines.front()), kHatchSpacing, box_),
                         {region.color, 0.6 * kFrameWidth}});
    // Cairo's coordinates have a limit, so far points are pulled in. That moves no edge within the panel.
    const Box near = box_.grown_by(box_.width() + box_.height());
    Fill fill = {{}, region.color};
    for (const Polyline& outline : region.outlines) {
      for (Point& p : fill.outlines.emplace_back(on_page(outline)))
        p = {std::clamp(p.x, near.left, near.right), std::clamp(p.y, near.top, near.bottom)};
    }
    page_.shapes.emplace_back(std::move(fill));
  }

  void draw(const Raster& raster) { page_.shapes.emplace_back(raster.bitmap); }

  void draw(const ErrorBars& bars) {
    Stroke stroke = {{}, bars.pen};
    for (const Polyline& bar : bars.lines)
      std::ranges::move(parts_inside(on_page(bar), OrientedBox::of(box_)), std::back_inserter(stroke.lines));
    draw(std::move(stroke));
  }

  void draw(const Arrowhead& arrow) {
    const Point center = content_.on_page(arrow.center, box_);
    const Point direction = content_.on_page(arrow.center + arrow.direction, box_) - center;
    if (box_.contains(center)) page_.shapes.emplace_back(arrowhead_shape(center, direction, arrow.pen));
  }

  /// Annotations are drawn with the overlays.
  static void draw(const Annotation& /*note*/) {}

  std::vector<Polyline> zero_lines() const {
    const Point origin = content_.on_page({}, box_);
    if (!content_.has_zero_lines || !box_.contains(origin)) return {};
    return {{{box_.left, origin.y}, {box_.right, origin.y}}, {{origin.x, box_.top}, {origin.x, box_.bottom}}};
  }

  void draw(const PlacedLabel& label) {
    const Srgb& color = owners_[label.line]->pen.color;
    page_.shapes.emplace_back(
        text_shape(lines_[label.line].label, small_, {label.box.center, 0.5, label.box.direction}, color));
    if (label.leader.empty()) return;
    page_.shapes.emplace_back(Stroke{{label.leader}, {color, 0.55 * kFrameWidth}});
    page_.shapes.emplace_back(Discs{{label.leader.front()}, 0.1 * em_, color});
  }

  std::vector<std::string> unplaced() const {
    std::map<int, std::string> missing;
    for (const LabelledLine& line : lines_) {
      if (!line.label.empty()) missing[line.group] = line.label;
    }
    for (const PlacedLabel& label : labels_) missing.erase(lines_[label.line].group);
    std::vector<std::string> texts(missing.size());
    std::ranges::transform(missing, texts.begin(), [](const auto& entry) { return entry.second; });
    return texts;
  }

  Drawing& page_;
  const PanelContent& content_;
  Box box_;
  const FigureStyle& style_;
  double em_;
  Font small_;
  std::map<std::tuple<std::string, std::optional<int>, std::string>, int> groups_;
  std::vector<LabelledLine> lines_;
  std::vector<const Curve*> owners_;
  std::vector<Box> reserved_;
  std::vector<PlacedLabel> labels_;
  std::vector<std::string> warnings_;
};

}  // namespace

PaintedPanel draw_content(Drawing& page, const PanelContent& content, const Box& box,
                          const FigureStyle& style) {
  return PanelPainter(page, content, box, style).paint();
}

}  // namespace geodesic::internal
