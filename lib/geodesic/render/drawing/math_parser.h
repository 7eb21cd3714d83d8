// Reads a formula in TeX's notation.
#pragma once

#include <string_view>

#include "geodesic/render/drawing/text_box.h"

namespace geodesic::internal {

/// Typesets a formula, which is given without its dollar signs. It throws an Error that names the cause if
/// the formula is malformed, has an unknown command, or needs a glyph that no font has.
TextBox typeset_formula(std::u32string_view formula, Typeface typeface);

}  // namespace geodesic::internal
