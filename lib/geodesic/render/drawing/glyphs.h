// The outlines of the built-in fonts, which are stored at build time: Liberation Sans, and STIX for the serif
// typeface and the symbols of mathematics.
#pragma once

#include "geodesic/base/image/drawing.h"

namespace geodesic::internal {

enum class Typeface { sans, serif };
enum class FontStyle { regular, italic, bold, bold_italic };

inline constexpr double kUnitsPerEm = 2048;

/// Lengths are in font units, from the start of the baseline, with y pointing up.
struct Glyph {
  int font;  ///< It is 4 times the typeface, plus the style.
  char32_t code;
  int advance;
  int left, bottom, right, top;  ///< The bounds of its ink.
  bool is_anticlockwise;         ///< Whether its outer outlines run that way.
  const char* path;              ///< The SVG path commands M, L, Q and C.

  bool is_italic() const { return font % 2 == 1; }
};

/// A build without Cairo has none.
bool has_glyphs();

/// Returns null if the font lacks the character.
const Glyph* find_glyph(char32_t code, Typeface typeface, FontStyle style = FontStyle::regular);

/// Returns the glyph as polygons, of which the outer ones run clockwise.
std::vector<Polyline> outlines_of(const Glyph& glyph);

/// These convert between UTF-8 and code points.
std::u32string code_points(const std::string& text);
std::string utf8_of(std::u32string_view codes);

}  // namespace geodesic::internal
