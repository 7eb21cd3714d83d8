#include "geodesic/render/drawing/text.h"

#include <algorithm>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/render/drawing/math_parser.h"

namespace geodesic::internal {
namespace {

constexpr double kScriptScale = 0.7;
/// The usual line has room for this much above and below its baseline, in ems.
constexpr double kLineHeight = 0.9;
constexpr double kLineDepth = 0.25;

/// Returns the plain parts of a text at even indices, and its formulas between them. In a plain part, \$, \%,
/// \&, \# and \_ lose their backslashes.
std::vector<std::u32string> split_at_dollars(const std::string& text, const Font& font) {
  const std::u32string codes = code_points(text);
  if (!font.sets_math || !has_glyphs()) return {codes};
  std::vector<std::u32string> parts(1);
  for (std::size_t i = 0; i < codes.size(); ++i) {
    if (codes[i] == '$') {
      parts.emplace_back();
      continue;
    }
    if (codes[i] == '\\' && std::u32string_view(U"$%&#_").find(codes[i + 1]) != std::u32string_view::npos) {
      if (parts.size() % 2 == 0) parts.back() += '\\';
      ++i;
    }
    parts.back() += codes[i];
  }
  if (parts.size() % 2 == 0) throw Error(R"(a $ opens a formula that no $ closes; \$ gives a dollar sign)");
  return parts;
}

/// Adds plain text to a line, whose height and depth it leaves as they are.
void append_plain_text(TextBox& line, const std::u32string& codes, Typeface typeface) {
  double rise = 0;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const bool opens = (codes[i] == '_' || codes[i] == '^') && codes[i + 1] == '{';
    if (rise == 0 && opens && codes.find('}', i) != std::u32string::npos) {
      rise = codes[i++] == '_' ? -0.18 : 0.38;
    } else if (rise != 0 && codes[i] == '}') {
      rise = 0;
    } else if (const Glyph* glyph =
                   find_glyph(find_glyph(codes[i], typeface) != nullptr ? codes[i] : U'□', typeface)) {
      const double scale = (rise == 0 ? 1 : kScriptScale) / kUnitsPerEm;
      line.glyphs.push_back({glyph, {line.width, rise}, {scale, scale}});
      line.width += scale * glyph->advance;
    }
  }
}

void append_formula(TextBox& line, const std::u32string& formula, Typeface typeface) {
  try {
    if (formula.empty()) throw Error("a formula has one dollar sign at each end, and is not empty");
    line.append(typeset_formula(formula, typeface));
  } catch (const Error& error) {
    throw Error("in ${}$: {}", printable(utf8_of(formula)), error.what());
  }
}

/// Returns the ordinary letter for one of Unicode's mathematical italics, which few fonts have.
std::optional<char32_t> plain_letter_of(char32_t code) {
  if (code == U'ℎ') return U'h';
  for (const auto& [first, last, plain] :
       {std::array{U'𝐴', U'𝑍', U'A'}, {U'𝑎', U'𝑧', U'a'}, {U'𝛼', U'𝜔', U'α'}}) {
    if (code >= first && code <= last) return plain + (code - first);
  }
  return std::nullopt;
}

TextBox typeset(const std::string& text, const Font& font) {
  TextBox line;
  for (std::size_t index = 0; const std::u32string& part : split_at_dollars(text, font))
    (index++ % 2 == 0 ? append_plain_text : append_formula)(line, part, font.typeface);
  return line;
}

}  // namespace

double text_width(const std::string& text, const Font& font) { return font.em * typeset(text, font).width; }

TextOverflow text_overflow(const std::string& text, const Font& font) {
  const TextBox line = typeset(text, font);
  return {font.em * std::max(0.0, line.height - kLineHeight),
          font.em * std::max(0.0, line.depth - kLineDepth)};
}

Fill text_shape(const std::string& text, const Font& font, const TextPlace& place, const Srgb& color) {
  const TextBox line = typeset(text, font);
  Fill fill = {line.rules, color};
  for (const PlacedGlyph& set : line.glyphs) {
    for (Polyline& outline : outlines_of(*set.glyph)) {
      for (Point& point : outline) point = set.origin + Point{set.scale.x * point.x, set.scale.y * point.y};
      fill.outlines.push_back(std::move(outline));
    }
  }
  const Point shift = {place.align * line.width, kCapHeight / 2};
  const Point up = {place.direction.y, -place.direction.x};
  for (Polyline& outline : fill.outlines) {
    for (Point& point : outline) {
      const Point in_ems = point - shift;
      point = place.anchor + font.em * (in_ems.x * place.direction + in_ems.y * up);
    }
  }
  return fill;
}

Text text_letters(const std::string& text, const Font& font, Point anchor, double align, const Srgb& color) {
  const TextBox line = typeset(text, {font.em, font.typeface});
  Text result = {{}, color, font.typeface == Typeface::serif};
  for (const PlacedGlyph& set : line.glyphs) {
    const Point offset = {set.origin.x - align * line.width, kCapHeight / 2 - set.origin.y};
    const std::optional<char32_t> plain = plain_letter_of(set.glyph->code);
    Letter letter = {utf8_of(std::u32string(1, plain.value_or(set.glyph->code))),
                     plain.has_value(),
                     anchor + font.em * offset,
                     font.em * set.scale.x * kUnitsPerEm,
                     set.glyph->advance / kUnitsPerEm,
                     outlines_of(*set.glyph)};
    for (Polyline& outline : letter.outlines) {
      for (Point& point : outline) point = {point.x / kUnitsPerEm, -point.y / kUnitsPerEm};
    }
    result.letters.push_back(std::move(letter));
  }
  return result;
}

std::optional<std::string> find_formula_mistake(const std::string& text, const Font& font) {
  try {
    typeset(text, font);
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  }
}

bool has_unset_tex(const std::string& text, const Font& font) {
  if (!font.sets_math) {
    const std::size_t mark = text.find_first_of("\\_^", text.find('$'));
    return text.find('$', mark) != std::string::npos;
  }
  const std::vector<std::u32string> parts = split_at_dollars(text, font);
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    if (parts[i].find('\\') != std::u32string::npos) return true;
  }
  return false;
}

bool can_draw(const std::string& text, const Font& font) {
  const std::vector<std::u32string> parts = split_at_dollars(text, font);
  const auto is_missing = [&](char32_t code) { return find_glyph(code, font.typeface) == nullptr; };
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    if (std::ranges::any_of(parts[i], is_missing)) return false;
  }
  return true;
}

}  // namespace geodesic::internal
