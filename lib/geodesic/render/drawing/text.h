// Turns a line of text into filled outlines with the built-in fonts. In the text, _{…} is a subscript and
// ^{…} is a superscript. If the font says so, what stands between dollar signs is a formula in TeX's
// notation.
#pragma once

#include "geodesic/render/drawing/glyphs.h"

namespace geodesic::internal {

/// The height of a capital, in ems.
inline constexpr double kCapHeight = 0.69;

/// The position, alignment and direction of a line of text.
struct TextPlace {
  Point anchor;              ///< It lies half the height of a capital above the baseline.
  double align = 0.5;        ///< 0 puts the start of the text at the anchor, and 1 puts its end there.
  Point direction = {1, 0};  ///< A unit vector along the baseline.
};

struct Font {
  double em;  ///< Its size, in millimetres.
  Typeface typeface = Typeface::sans;
  bool sets_math = false;

  Font scaled(double factor) const { return {factor * em, typeface, sets_math}; }
};

/// How far the formulas in a text reach past the usual line, as fractions do. It is in millimetres.
struct TextOverflow {
  double above = 0;
  double below = 0;

  double total() const { return above + below; }
};

/// These three throw if a formula has a mistake. Lengths are in millimetres.
double text_width(const std::string& text, const Font& font);
TextOverflow text_overflow(const std::string& text, const Font& font);
Fill text_shape(const std::string& text, const Font& font, const TextPlace& place,
                const Srgb& color = kBlack);

/// Returns a line without formulas as letters, which stay text in a vector file. It runs from left to right.
Text text_letters(const std::string& text, const Font& font, Point anchor, double align, const Srgb& color);

/// Describes the first mistake in the text's formulas, if there is one.
std::optional<std::string> find_formula_mistake(const std::string& text, const Font& font);

/// Whether the text seems to hold TeX that will be drawn as it is typed.
bool has_unset_tex(const std::string& text, const Font& font);

/// Whether the font has every character outside the formulas. Any other is drawn as □.
bool can_draw(const std::string& text, const Font& font);

}  // namespace geodesic::internal
