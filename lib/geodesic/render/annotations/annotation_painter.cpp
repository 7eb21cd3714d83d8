#include "geodesic/render/annotations/annotation_painter.h"

#include <fmt/core.h>

#include "geodesic/base/core/text.h"
#include "geodesic/physics/emitters/chequer.h"
#include "geodesic/render/annotations/label_layout.h"
#include "geodesic/render/drawing/text.h"

namespace geodesic::internal {
namespace {

/// These lengths are in ems.
constexpr double kLineSpacing = 1.25;
constexpr double kPadding = 0.35;
constexpr double kCornerRadius = 0.3;
constexpr double kLeaderLength = 2.5;
constexpr double kLeaderWidth = 0.06;
constexpr double kEdgeDistance = 0.7;
constexpr double kSmallText = 0.85;

Polyline rounded_outline(const Box& box, double radius) {
  const Box inner = box.grown_by(-radius);
  const std::array<Point, 4> corners = {{{inner.right, inner.bottom},
                                         {inner.left, inner.bottom},
                                         {inner.left, inner.top},
                                         {inner.right, inner.top}}};
  Polyline outline;
  for (double start = 0; const Point& corner : corners) {
    for (int step = 0; step <= 6; ++step) {
      const auto [sin, cos] = sincos_degrees(start + 15 * step);
      outline.push_back(corner + radius * Point{cos, sin});
    }
    start += 90;
  }
  outline.push_back(outline.front());
  return outline;
}

/// Returns the size of a text's box, with its padding.
Point box_size_of(const std::string& text, const Font& font) {
  const std::vector<std::string> lines = split(text, '\n');
  double width = 0;
  for (const std::string& line : lines) width = std::max(width, text_width(line, font));
  return {width + 2 * kPadding * font.em,
          (kLineSpacing * static_cast<double>(lines.size()) + kPadding) * font.em};
}

class AnnotationPainter {
 public:
  AnnotationPainter(const AnnotationSettings& settings, const World& world, const AnnotatedArea& area)
      : settings_(settings),
        world_(world),
        area_(area),
        font_{settings.size * area.em, settings.typeface},
        ink_(parse_hex_color(settings.color).value_or(area.ink)),
        ground_(parse_hex_color(settings.background).value_or(area.ground)) {}

  Annotations paint() {
    for (const AnnotationCaption& caption : settings_.captions) draw_caption(caption);
    if (settings_.legend != Corner::none) draw_legend();
    if (settings_.scale_bar) draw_scale_bar(*settings_.scale_bar);
    draw_labels();
    return std::move(result_);
  }

 private:
  using Corner = AnnotationSettings::Corner;

  Srgb color_of(const std::string& color) const { return parse_hex_color(color).value_or(ink_); }
  void warn(const std::string& key, const std::string& cause) {
    result_.warnings.push_back(fmt::format("annotations.{}: {}", key, cause));
  }

  void draw_background(const Box& box) {
    result_.boxes.push_back(box);
    if (settings_.background_opacity > 0)
      result_.shapes.emplace_back(
          Fill{{rounded_outline(box, std::min(kCornerRadius * font_.em, box.height() / 2))},
               ground_,
               settings_.background_opacity});
  }

  void draw_lines(const std::string& text, const Font& font, const Box& box, double align,
                  const Srgb& color) {
    const Box inner = box.grown_by(-kPadding * font.em);
    Point anchor = {inner.left + align * inner.width(), box.top + (kPadding + kLineSpacing) / 2 * font.em};
    for (const std::string& line : split(text, '\n')) {
      result_.shapes.emplace_back(text_letters(line, font, anchor, align, color));
      anchor.y += kLineSpacing * font.em;
      if (!can_draw(line, font))
        result_.warnings.push_back(
            fmt::format("annotations: the font lacks a character of {}, and draws it as □", in_quotes(line)));
    }
  }

  /// A caption that is too wide for the frame is made smaller, and one that would stick out is moved in.
  void draw_caption(const AnnotationCaption& caption) {
    const Box& frame = area_.frame;
    const std::string& text = caption.text.expanded;
    if (text.empty()) return;
    const Point wanted = box_size_of(text, font_.scaled(caption.size));
    const double fit = std::min({1.0, frame.width() / wanted.x, frame.height() / wanted.y});
    const Point size = fit * wanted;
    const double left = std::max(
        frame.left,
        std::min(frame.left + caption.at[0] * frame.width() - caption.align * size.x, frame.right - size.x));
    const double top = std::max(
        frame.top, std::min(frame.top + caption.at[1] * frame.height() - size.y / 2, frame.bottom - size.y));
    const Box box = {left, top, left + size.x, top + size.y};
    draw_background(box);
    draw_lines(text, font_.scaled(fit * caption.size), box, caption.align, color_of(caption.color));
  }

  Box box_in_corner(Corner corner, Point size) const {
    const Box within = area_.frame.grown_by(-kEdgeDistance * font_.em);
    const double left =
        corner == Corner::top_left || corner == Corner::bottom_left ? within.left : within.right - size.x;
    const double top =
        corner == Corner::top_left || corner == Corner::top_right ? within.top : within.bottom - size.y;
    // It moves along the edge, past anything that is in the corner already.
    const double step = (top == within.top ? 0.25 : -0.25) * font_.em;
    const Box corner_box = {left, top, left + size.x, top + size.y};
    for (Box box = corner_box; box.top >= area_.frame.top && box.bottom <= area_.frame.bottom;
         box = {left, box.top + step, box.right, box.bottom + step}) {
      if (std::ranges::none_of(occupied(), [&](const Box& other) { return box.overlaps(other); })) return box;
    }
    return corner_box;
  }

  std::vector<Box> occupied() const {
    std::vector<Box> boxes = area_.reserved;
    boxes.insert(boxes.end(), result_.boxes.begin(), result_.boxes.end());
    return boxes;
  }

  std::vector<LegendItem> legend_items() const {
    std::vector<LegendItem> items = settings_.legend_items;
    if (!items.empty() || !area_.shows_disk_look || !world_.disk->surface_look().is_chequered()) return items;
    for (const auto& [name, color] : chequer_key(world_.camera->inclination))
      items.push_back({{name, name}, hex_of(color)});
    return items;
  }

  void draw_legend() {
    const std::vector<LegendItem> items = legend_items();
    if (items.empty())
      return warn("legend", "there is nothing to explain; list its lines in annotations.legend_items");
    const Font font = font_.scaled(kSmallText);
    const double indent = 1.35 * font.em;
    Point size = {0, kPadding * font.em};
    for (const LegendItem& item : items) {
      const Point own = box_size_of(item.text.expanded, font);
      size = {std::max(size.x, indent + own.x), size.y + own.y - kPadding * font.em};
    }
    Box rest = box_in_corner(settings_.legend, size);
    draw_background(rest);
    for (const LegendItem& item : items) {
      const Point swatch =
          Point{rest.left, rest.top} + font.em * Point{kPadding + 0.5, (kPadding + kLineSpacing) / 2};
      const Box square = Box{swatch.x, swatch.y, swatch.x, swatch.y}.grown_by(0.45 * font.em);
      result_.shapes.emplace_back(Fill{{rounded_outline(square, 0.15 * font.em)}, color_of(item.color)});
      draw_lines(item.text.expanded, font, {rest.left + indent, rest.top, rest.right, rest.bottom}, 0, ink_);
      rest.top += box_size_of(item.text.expanded, font).y - kPadding * font.em;
    }
  }

  void draw_scale_bar(double length_in_m) {
    const double length = length_in_m * area_.length_of_m.value_or(0);
    if (!area_.length_of_m)
      return warn("scale_bar",
                  "it is left out, since only the pictures of distant and pinhole cameras have one scale");
    if (length > area_.frame.width() - 3 * font_.em)
      return warn("scale_bar", "it is left out, since it is longer than the frame");
    const Font font = font_.scaled(kSmallText);
    const std::string text = fmt::format("{:g} {}{}", length_in_m / world_.units.length_in_m(),
                                         world_.units.length == LengthUnit::mass ? "𝑀" : "𝑟_{s}",
                                         world_.camera->is_at_infinity() ? "" : " at the hole");
    const Point text_size = box_size_of(text, font);
    const Box box =
        box_in_corner(settings_.legend == Corner::bottom_left ? Corner::bottom_right : Corner::bottom_left,
                      {std::max(text_size.x, length + font.em), text_size.y + 0.6 * font.em});
    draw_background(box);
    draw_lines(text, font, box, 0.5, ink_);
    const Point left = {box.center().x - length / 2, box.bottom - 0.45 * font.em};
    const Point right = left + Point{length, 0};
    const Point tick = {0, -0.35 * font.em};
    result_.shapes.emplace_back(
        Stroke{{{left + tick, left, right, right + tick}}, {ink_, 1.3 * kLeaderWidth * font_.em}});
  }

  LabelRequest request_for(const LabelBase& label, Point target) const {
    const Point size = box_size_of(label.text.expanded, font_);
    if (label.offset != std::array{0.0, 0.0})
      return {target, size, target + font_.em * Point{label.offset[0], -label.offset[1]}};
    const Point away = target - area_.hole;
    const Point direction = length(away) > 0 ? 1 / length(away) * away : Point{0, -1};
    return {target, size,
            target + kLeaderLength * font_.em * direction +
                0.5 * Point{direction.x * size.x, direction.y * size.y}};
  }

  void draw_labels() {
    std::vector<std::size_t> shown;
    std::vector<LabelRequest> requests;
    for (std::size_t i = 0; const std::optional<Point>& target : area_.targets) {
      const LabelBase& label = common_keys_of(settings_.labels[i++]);
      if (label.text.expanded.empty())
        warn(fmt::format("labels.{}", i - 1), "it is left out, since it has no text");
      if (!target || !area_.frame.contains(*target) || label.text.expanded.empty()) continue;
      shown.push_back(i - 1);
      requests.push_back(request_for(label, *target));
    }
    const auto boxes =
        place_label_boxes(requests, area_.frame.grown_by(-0.3 * font_.em), occupied(), font_.em);
    for (std::size_t i = 0; i < shown.size(); ++i) {
      if (const std::optional<Box>& box = boxes[i])
        draw_label({shown[i], *box, requests[i].target});
      else
        warn(fmt::format("labels.{}", shown[i]), "there is no room for it; lower annotations.size");
    }
  }

  /// The leader has a casing in the background's colour, so that it shows on any part of the picture.
  void draw_label(const DrawnLabel& drawn) {
    const LabelBase& label = common_keys_of(settings_.labels[drawn.index]);
    const Polyline leader = leader_of(drawn.box.grown_by(-0.3 * kCornerRadius * font_.em), drawn.target);
    const double width = kLeaderWidth * font_.em;
    const Srgb color = color_of(label.color);
    draw_background(drawn.box);
    result_.shapes.emplace_back(Discs{{drawn.target}, 3 * width, ground_});
    result_.shapes.emplace_back(Stroke{{leader}, {ground_, 2.6 * width}});
    result_.shapes.emplace_back(Stroke{{leader}, {color, width}});
    result_.shapes.emplace_back(Discs{{drawn.target}, 2.1 * width, color});
    draw_lines(label.text.expanded, font_, drawn.box, 0.5, color);
    result_.labels.push_back(drawn);
  }

  const AnnotationSettings& settings_;
  const World& world_;
  const AnnotatedArea& area_;
  Font font_;
  Srgb ink_, ground_;
  Annotations result_;
};

}  // namespace

Annotations draw_annotations(const AnnotationSettings& settings, const World& world,
                             const AnnotatedArea& area) {
  return AnnotationPainter(settings, world, area).paint();
}

}  // namespace geodesic::internal
