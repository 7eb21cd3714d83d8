#include "geodesic/render/drawing/text_box.h"

#include <algorithm>

#include "geodesic/render/drawing/geometry.h"

namespace geodesic::internal {

TextBox TextBox::of(const Glyph& glyph, double size) {
  const double scale = size / kUnitsPerEm;
  return {
      {{&glyph, {}, {scale, scale}}}, {}, scale * glyph.advance, scale * glyph.top, -scale * glyph.bottom};
}

void TextBox::overlay(const TextBox& other, Point place) {
  for (const PlacedGlyph& set : other.glyphs) glyphs.push_back({set.glyph, set.origin + place, set.scale});
  for (const Polyline& rule : other.rules) {
    for (Point& corner : rules.emplace_back(rule)) corner = corner + place;
  }
  height = std::max(height, other.height + place.y);
  depth = std::max(depth, other.depth - place.y);
}

void TextBox::append(const TextBox& other) {
  overlay(other, {width, 0});
  width += other.width;
}

void TextBox::add_rule(Point from, Point to, double thickness) {
  if (length(to - from) == 0) return;
  const Point side = thickness / 2 / length(to - from) * perpendicular(to - from);
  rules.push_back({from + side, to + side, to - side, from - side, from + side});
  height = std::max(height, std::max(from.y, to.y) + thickness / 2);
  depth = std::max(depth, thickness / 2 - std::min(from.y, to.y));
}

}  // namespace geodesic::internal
