// A piece of typeset text: its glyphs and rules, and its size.
#pragma once

#include "geodesic/render/drawing/glyphs.h"

namespace geodesic::internal {

struct PlacedGlyph {
  const Glyph* glyph;
  Point origin;
  Point scale;  ///< From font units to ems, along each axis.
};

/// Lengths are in ems, from the start of the baseline, with y pointing up.
struct TextBox {
  std::vector<PlacedGlyph> glyphs = {};
  std::vector<Polyline> rules = {};  ///< The clockwise outlines of bars and radical signs.
  double width = 0;
  double height = 0;  ///< How far it reaches above the baseline.
  double depth = 0;   ///< How far it reaches below it.

  /// Returns one glyph, at `size` times the font's size.
  static TextBox of(const Glyph& glyph, double size);

  /// Adds another box with its origin at `place`, and leaves the width as it is.
  void overlay(const TextBox& other, Point place);
  /// Adds another box at the right.
  void append(const TextBox& other);
  /// Adds a straight line.
  void add_rule(Point from, Point to, double thickness);
};

}  // namespace geodesic::internal
