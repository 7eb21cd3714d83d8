#include "geodesic/render/styles/figure/layout.h"

#include <cassert>

#include "geodesic/base/core/error.h"

namespace geodesic::internal {
namespace {

class Grid {
 public:
  Grid(const std::vector<PanelContent>& panels, const FigureStyle& style, ColorBars bars)
      : panels_(panels),
        style_(style),
        bars_(bars),
        em_(style.font().em),
        columns_(std::min(panels.size(), static_cast<std::size_t>(style.columns))) {}

  Layout layout() const {
    // A panel's height and the width of its tick labels depend on each other, so iterate a few times.
    double width = style_.width / static_cast<double>(columns_);
    std::vector<double> rooms(columns_);
    for (int pass = 0; pass < 3; ++pass) width = fitted_width(width / style_.aspect, rooms);
    Layout result;
    double top = edge() + (style_.title.empty() ? 0 : 1.9 * em_) +
                 text_overflow(style_.title, style_.font().scaled(kTitleFontScale)).total();
    for (std::size_t first = 0; first < panels_.size(); first += columns_) {
      top += room_above(first) + (first > 0 && labelled(first - columns_).x ? 0.6 * em_ : 0);
      double left = edge();
      double below = 0.6 * em_;
      for (std::size_t i = first; i < std::min(first + columns_, panels_.size()); ++i) {
        left += rooms[i - first];
        result.panels.push_back({{left, top, left + width, top + width / style_.aspect}, labelled(i)});
        left += width + gap();
        if (labelled(i).x) below = std::max(below, room_below(panels_[i].x, style_.font()));
      }
      top += width / style_.aspect + below;
      result.height = below > em_ ? top : top - below + edge();
    }
    return result;
  }

 private:
  double edge() const { return 0.2 * em_; }
  double gap() const {
    return bars_ == ColorBars::each ? room_for_color_bars(panels_, style_.font()) + 0.6 * em_ : 1.1 * em_;
  }

  TickLabels labelled(std::size_t i) const {
    const auto repeats = [&](std::size_t other, Axis PanelContent::*axis) {
      return style_.shared_axes && other < panels_.size() && panels_[other].*axis == panels_[i].*axis;
    };
    const bool ticks = has_ticks(panels_[i], style_);
    return {ticks && !repeats(i + columns_, &PanelContent::x),
            ticks && (i % columns_ == 0 || !repeats(i - 1, &PanelContent::y))};
  }

  double room_above(std::size_t first) const {
    const auto row = std::span(panels_).subspan(first, std::min(columns_, panels_.size() - first));
    const bool lettered = style_.letters && panels_.size() > 1;
    if (lettered || std::ranges::any_of(row, [](const PanelContent& panel) { return !panel.title.empty(); }))
      return 1.5 * em_ + heading_overflow(panels_, style_.font()).total();
    return has_ticks(row.front(), style_) || bars_ != ColorBars::none ? 0.3 * em_ : 0;
  }

  /// Returns the width that is left for each panel. It first widens `rooms`, the space to the left of each
  /// column, to hold the tick labels of panels of this height.
  double fitted_width(double height, std::vector<double>& rooms) const {
    for (std::size_t i = 0; i < panels_.size(); ++i) {
      if (labelled(i).y)
        rooms[i % columns_] = std::max(rooms[i % columns_], room_beside(panels_[i].y, height, style_.font()));
    }
    const double overhang = has_ticks(panels_.front(), style_) ? 0.4 * em_ : 0;
    double left = style_.width - 2 * edge() + gap() -
                  (bars_ == ColorBars::none ? overhang : room_for_color_bars(panels_, style_.font()));
    for (const double room : rooms) left -= room + gap();
    if (left < 2 * em_ * static_cast<double>(columns_)) {
      throw Error("style.width: {} mm leaves no room for {} columns of panels with {}-point type",
                  style_.width, columns_, style_.font_size);
    }
    return left / static_cast<double>(columns_);
  }

  const std::vector<PanelContent>& panels_;
  const FigureStyle& style_;
  ColorBars bars_;
  double em_;
  std::size_t columns_;
};

}  // namespace

TextOverflow heading_overflow(const std::vector<PanelContent>& panels, const Font& font) {
  TextOverflow most;
  for (const PanelContent& panel : panels) {
    const TextOverflow own = text_overflow(panel.title, font);
    most = {std::max(most.above, own.above), std::max(most.below, own.below)};
  }
  return most;
}

Layout lay_out(const std::vector<PanelContent>& panels, const FigureStyle& style, ColorBars bars) {
  assert(!panels.empty());
  return Grid(panels, style, bars).layout();
}

}  // namespace geodesic::internal
