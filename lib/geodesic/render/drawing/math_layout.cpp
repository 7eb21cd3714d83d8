#include "geodesic/render/drawing/math_layout.h"

#include <algorithm>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

constexpr double kRuleThickness = 0.05;
constexpr double kLetterHeight = 0.45;  ///< That of a small letter without an ascender.

bool is_latin_capital(char32_t code) { return code >= 'A' && code <= 'Z'; }
bool is_variable(char32_t code) {
  const bool is_small_greek = (code >= U'α' && code <= U'ω') || std::u32string_view(U"ϑϕϖϱϵ").find(code) < 5;
  return is_latin_capital(code) || (code >= 'a' && code <= 'z') || is_small_greek;
}

/// Returns the code of a capital in one of Unicode's mathematical alphabets, which begins at `first`. The
/// letters in `older` have the codes in `older_codes`.
char32_t capital_in(char32_t code, char32_t first, std::u32string_view older,
                    std::u32string_view older_codes) {
  return older.find(code) < older.size() ? older_codes[older.find(code)] : first + (code - 'A');
}

const Glyph* letter_glyph(char32_t code, const MathStyle& style) {
  using enum MathAlphabet;
  const MathAlphabet alphabet = style.alphabet;
  if (alphabet == script && is_latin_capital(code))
    return find_glyph(capital_in(code, U'𝒜', U"BEFHILMR", U"ℬℰℱℋℐℒℳℛ"), Typeface::serif);
  if (alphabet == double_struck && is_latin_capital(code))
    return find_glyph(capital_in(code, U'𝔸', U"CHNPQRZ", U"ℂℍℕℙℚℝℤ"), Typeface::serif);
  if (alphabet == bold_symbol)
    return find_glyph(code, style.typeface, is_variable(code) ? FontStyle::bold_italic : FontStyle::bold);
  const bool is_italic =
      alphabet == italic || (is_variable(code) && (alphabet == automatic || alphabet == script));
  return find_glyph(code, alphabet == sans ? Typeface::sans : style.typeface,
                    alphabet == bold ? FontStyle::bold
                    : is_italic      ? FontStyle::italic
                                     : FontStyle::regular);
}

const Glyph& math_glyph(char32_t code, bool is_operator, const MathStyle& style) {
  const Glyph* symbol = find_glyph(code, Typeface::serif);
  for (const Glyph* glyph :
       {is_operator ? symbol : letter_glyph(code, style), find_glyph(code, style.typeface), symbol}) {
    if (glyph != nullptr) return *glyph;
  }
  throw Error("the font lacks the character {} (U+{:04X})", in_quotes(utf8_of({&code, 1})),
              static_cast<unsigned>(code));
}

/// Returns the nucleus with its scripts, by rule 18.
TextBox with_scripts(const Atom& atom, const MathStyle& style) {
  TextBox box = atom.nucleus;
  if (!atom.subscript && !atom.superscript) {
    box.width += atom.italic_correction;
    return box;
  }
  const double size = style.size();
  const TextBox above = atom.superscript.value_or(TextBox());
  const TextBox below = atom.subscript.value_or(TextBox());
  const bool is_compound = box.glyphs.size() > 1;
  double rise =
      std::max({0.38 * size, is_compound ? box.height - 0.35 * size : 0, above.depth + 0.11 * size});
  double drop = std::max(0.17 * size, is_compound ? box.depth + 0.035 * size : 0);
  if (atom.subscript && atom.superscript) {
    drop = std::max(drop, 0.247 * size);
    const double overlap = std::max(0.0, 0.16 * size - (rise - above.depth - below.height + drop));
    rise += overlap / 2;
    drop += overlap / 2;
  } else {
    drop = std::max(drop, below.height - 0.36 * size);
  }
  if (atom.superscript) box.overlay(above, {box.width + atom.italic_correction, rise});
  if (atom.subscript) box.overlay(below, {box.width, -drop});
  box.width +=
      std::max(atom.superscript ? atom.italic_correction + above.width : 0, below.width) + 0.04 * size;
  return box;
}

/// Makes a sign of each binary operator that lacks an operand, by rules 5 and 6.
void find_unary_signs(std::vector<Atom>& atoms) {
  using enum AtomClass;
  Atom* last = nullptr;
  for (Atom& atom : atoms) {
    if (atom.atom_class == space) continue;
    const AtomClass before = last == nullptr ? opening : last->atom_class;
    if (atom.atom_class == binary && before != ordinary && before != closing) atom.atom_class = ordinary;
    const bool ends_term =
        atom.atom_class == relation || atom.atom_class == closing || atom.atom_class == punctuation;
    if (last != nullptr && before == binary && ends_term) last->atom_class = ordinary;
    last = &atom;
  }
  if (last != nullptr && last->atom_class == binary) last->atom_class = ordinary;
}

/// Returns the space between two atoms in eighteenths of an em, from the table in chapter 18.
int space_between(AtomClass left, AtomClass right, bool is_script) {
  using enum AtomClass;
  const bool is_beside_function = (left == function && (right == ordinary || right == function)) ||
                                  (right == function && (left == ordinary || left == closing));
  if (is_beside_function) return 3;
  if (is_script || left == opening) return 0;
  if (left == punctuation) return 3;
  if (right == closing || right == punctuation) return 0;
  if (left == relation || right == relation) return left == right ? 0 : 5;
  return left == binary || right == binary ? 4 : 0;
}

}  // namespace

// Operators all come from one font, so that their bars line up.
Atom character_atom(char32_t code, AtomClass atom_class, const MathStyle& style) {
  const bool is_operator = atom_class == AtomClass::binary || atom_class == AtomClass::relation;
  const Glyph& glyph = math_glyph(code, is_operator, style);
  const double scale = style.size() / kUnitsPerEm;
  const double lift = is_operator && code != ':'
                          ? style.axis_height() - MathStyle{Typeface::serif, {}, style.level}.axis_height()
                          : 0;
  const double overhang = scale * std::max(0, -glyph.left);
  Atom atom = {atom_class,
               {.width = overhang + scale * glyph.advance},
               scale * std::max(0, glyph.right - glyph.advance)};
  atom.nucleus.overlay(TextBox::of(glyph, style.size()), {overhang, lift});
  return atom;
}

TextBox row_of(std::vector<Atom> atoms, const MathStyle& style) {
  find_unary_signs(atoms);
  TextBox row;
  AtomClass last = AtomClass::opening;
  for (const Atom& atom : atoms) {
    if (atom.atom_class != AtomClass::space) {
      row.width += style.size() / 18 * space_between(last, atom.atom_class, style.level > 0);
      last = atom.atom_class;
    }
    row.append(with_scripts(atom, style));
  }
  return row;
}

// This is rule 15.
TextBox fraction_of(const TextBox& numerator, const TextBox& denominator, const MathStyle& style) {
  const double size = style.size();
  const double axis = style.axis_height();
  const double margin = 0.1 * size;
  const double clearance = 2 * kRuleThickness * size;
  TextBox box = {.width = std::max(numerator.width, denominator.width) + 3 * margin};
  box.overlay(numerator, {(box.width - numerator.width) / 2,
                          axis + std::max(0.144 * size, clearance + numerator.depth)});
  box.overlay(denominator, {(box.width - denominator.width) / 2,
                            axis - std::max(0.595 * size, clearance + denominator.height)});
  box.add_rule({margin, axis}, {box.width - margin, axis}, kRuleThickness * size);
  return box;
}

TextBox radical_of(const TextBox& radicand, const TextBox& degree, const MathStyle& style) {
  const double size = style.size();
  const double thin = kRuleThickness * size;
  const double top = std::max(radicand.height, 0.55 * size) + 2.5 * thin;
  const double bottom = -std::max(radicand.depth, 0.1 * size);
  const double start = std::max(0.04 * size, degree.width - 0.3 * size);
  const Point hook = {start + 0.13 * size, bottom + 0.48 * (top - bottom)};
  const Point tip = {start + 0.33 * size, bottom};
  const Point corner = {start + 0.6 * size, top};
  TextBox box = {.width = corner.x + radicand.width + 0.1 * size};
  box.overlay(degree, {start + 0.34 * size - degree.width, hook.y + 0.12 * size});
  box.overlay(radicand, {corner.x + 0.04 * size, 0});
  box.add_rule({start, hook.y - 0.08 * size}, hook, 0.8 * thin);
  box.add_rule(hook, tip, 1.5 * thin);
  box.add_rule(tip, corner, thin);
  box.add_rule(corner - Point{thin / 2, 0}, {box.width, top}, thin);
  return box;
}

TextBox with_accent(const TextBox& base, char32_t accent, const MathStyle& style) {
  constexpr double kItalicSlope = 0.22;
  const Glyph& mark = math_glyph(accent, true, style);
  const double scale = style.size() / kUnitsPerEm;
  const double top = std::max(base.height, kLetterHeight * style.size());
  const bool leans = base.glyphs.size() == 1 && base.glyphs[0].glyph->is_italic();
  const double middle = base.width / 2 + (leans ? kItalicSlope * top / 2 : 0);
  TextBox box = base;
  box.overlay(TextBox::of(mark, style.size()), {middle - scale * (mark.left + mark.right) / 2,
                                                top + 0.07 * style.size() - scale * mark.bottom});
  return box;
}

TextBox with_overline(TextBox base, const MathStyle& style) {
  const double y = base.height + 2.5 * kRuleThickness * style.size();
  base.add_rule({0, y}, {base.width, y}, kRuleThickness * style.size());
  return base;
}

TextBox delimiter_of(char32_t code, double reach, const MathStyle& style) {
  TextBox bracket = TextBox::of(math_glyph(code, false, style.in(MathAlphabet::roman)), style.size());
  const double half = (bracket.height + bracket.depth) / 2;
  if (reach <= 1.15 * half) return bracket;
  PlacedGlyph& set = bracket.glyphs.front();
  set.scale.y *= reach / half;
  set.origin.y = style.axis_height() + reach - bracket.height * reach / half;
  bracket.height = style.axis_height() + reach;
  bracket.depth = reach - style.axis_height();
  return bracket;
}

}  // namespace geodesic::internal
