#include "geodesic/render/styles/figure/figure_warnings.h"

#include <fmt/core.h>

#include "geodesic/base/core/text.h"
#include "geodesic/render/drawing/geometry.h"

namespace geodesic::internal {
namespace {

/// Tells whether an item shows in its panel, which it takes to be the unit square.
class Visibility {
 public:
  explicit Visibility(const PanelContent& panel) : panel_(panel) {}

  bool operator()(const Curve& curve) const {
    const Polyline points = in_square(curve.points);
    return std::ranges::any_of(points, [&](Point p) { return square_.contains(p); }) ||
           (curve.pen.width > 0 && !parts_inside(points, OrientedBox::of(square_)).empty());
  }
  bool operator()(const Region& region) const { return overlaps(region.outlines.front()); }
  bool operator()(const Raster& raster) const { return overlaps(raster.view.outline()); }
  bool operator()(const ErrorBars& /*bars*/) const { return false; }
  bool operator()(const Arrowhead& /*arrow*/) const { return false; }
  bool operator()(const Annotation& /*note*/) const { return false; }

 private:
  Polyline in_square(Polyline points) const {
    for (Point& point : points) point = panel_.on_page(point, {0, 0, 1, 1});
    return points;
  }

  /// An area overlaps the square if its outline enters it, or winds around its centre.
  bool overlaps(const Polyline& outline) const {
    const Polyline points = in_square(outline);
    double turn = 0;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      const Point from = points[i] - square_.center();
      const Point to = points[i + 1] - square_.center();
      turn += atan2(dot(perpendicular(from), to), dot(from, to));
    }
    return abs(turn) > kPi || !parts_inside(points, OrientedBox::of(square_)).empty();
  }

  const PanelContent& panel_;
  Box square_ = Box{0, 0, 1, 1}.grown_by(1e-9);
};

/// A layer with no points has had a warning of its own.
bool lies_outside(const PanelContent& panel, const LayerItems& layer) {
  const auto items = std::span(panel.items).subspan(layer.begin, layer.end - layer.begin);
  const auto is_empty = [](const PanelItem& item) {
    const auto* curve = std::get_if<Curve>(&item);
    return curve != nullptr && curve->points.empty();
  };
  return !std::ranges::all_of(items, is_empty) && std::ranges::none_of(items, [&](const PanelItem& item) {
    return std::visit(Visibility(panel), item);
  });
}

std::vector<std::string> texts_in(const std::vector<PanelContent>& panels, const FigureStyle& style) {
  std::vector<std::string> texts = {style.title};
  for (const PanelContent& panel : panels) {
    texts.insert(texts.end(), {panel.title, panel.x.label, panel.y.label});
    for (const LegendEntry& entry : panel.legend) texts.push_back(entry.text);
    for (const ColorScale& scale : panel.color_scales) texts.push_back(scale.axis.label);
    for (const Annotation& note : items_of<const Annotation>(panel)) texts.push_back(note.text);
  }
  return texts;
}

}  // namespace

std::vector<std::string> content_warnings(const std::vector<PanelContent>& panels, const FigureStyle& style) {
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    for (const LayerItems& layer : panels[i].layers) {
      if (lies_outside(panels[i], layer))
        warnings.push_back(layer.place + ": this layer lies wholly outside the frame" +
                           (panels.size() > 1 ? fmt::format(" of panel {}", i) : ""));
    }
  }
  for (const std::string& text : texts_in(panels, style)) {
    if (!can_draw(text, style.font())) warnings.push_back("the font lacks a character of " + in_quotes(text));
    if (has_unset_tex(text, style.font()))
      warnings.push_back(
          in_quotes(text) + " is drawn as it is typed; " +
          (style.math ? "TeX is read only between dollar signs" : "set style.math to true for TeX"));
  }
  return warnings;
}

}  // namespace geodesic::internal
