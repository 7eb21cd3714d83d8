// Builds the boxes of a formula, by the rules for text style in appendix G of The TeXbook (Knuth 1984).
// Lengths are in ems.
#pragma once

#include <optional>

#include "geodesic/render/drawing/text_box.h"

namespace geodesic::internal {

/// The class of an atom, which decides the space around it.
enum class AtomClass { ordinary, function, binary, relation, opening, closing, punctuation, space };

/// The alphabet in which letters and digits are set. In `automatic` and `bold_symbol`, variables are italic.
enum class MathAlphabet { automatic, roman, italic, bold, bold_symbol, sans, script, double_struck };

struct MathStyle {
  Typeface typeface = Typeface::sans;
  MathAlphabet alphabet = MathAlphabet::automatic;
  int level = 0;  ///< It is 1 in a script or a fraction, and more in a script of a script.

  double size() const { return level == 0 ? 1 : level == 1 ? 0.7 : 0.5; }
  /// The height of fraction bars and of the middle of operators.
  double axis_height() const { return size() * (typeface == Typeface::sans ? 0.3 : 0.255); }
  MathStyle smaller() const { return {typeface, alphabet, level + 1}; }
  MathStyle in(MathAlphabet other) const { return {typeface, other, level}; }
};

/// One item of a formula, with its scripts.
struct Atom {
  AtomClass atom_class = AtomClass::ordinary;
  TextBox nucleus = {};
  /// How far the ink of an italic letter reaches past its width. A subscript is tucked in under that.
  double italic_correction = 0;
  std::optional<TextBox> subscript = {};
  std::optional<TextBox> superscript = {};
};

/// Returns one character as an atom. It throws if no font has the character.
Atom character_atom(char32_t code, AtomClass atom_class, const MathStyle& style);

/// Sets atoms side by side, with their scripts and the spaces that their classes ask for.
TextBox row_of(std::vector<Atom> atoms, const MathStyle& style);

TextBox fraction_of(const TextBox& numerator, const TextBox& denominator, const MathStyle& style);
/// `degree` is empty for a square root.
TextBox radical_of(const TextBox& radicand, const TextBox& degree, const MathStyle& style);
TextBox with_accent(const TextBox& base, char32_t accent, const MathStyle& style);
TextBox with_overline(TextBox base, const MathStyle& style);
/// Returns a bracket that is stretched to reach at least `reach` above and below the axis.
TextBox delimiter_of(char32_t code, double reach, const MathStyle& style);

}  // namespace geodesic::internal
