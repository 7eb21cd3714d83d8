// The vocabulary of TeX's mathematics that figures understand, with the astronomers' usual additions.
#pragma once

#include <string_view>

#include "geodesic/render/drawing/math_layout.h"

namespace geodesic::internal {

/// A command that stands for one character.
struct MathSymbol {
  char32_t code;
  AtomClass atom_class;
  bool is_upright = false;
};

/// Each of these returns nothing if the name, which has no backslash, is not of its sort.
std::optional<MathSymbol> find_math_symbol(std::string_view name);
std::optional<char32_t> find_math_accent(std::string_view name);
/// The width is in ems.
std::optional<double> find_math_space(std::string_view name);
/// Finds a command that sets the alphabet of its argument, such as mathrm.
std::optional<MathAlphabet> find_alphabet_command(std::string_view name);
/// Finds a command that sets the alphabet of the rest of its group, such as rm.
std::optional<MathAlphabet> find_alphabet_switch(std::string_view name);
/// Finds a command whose argument is text, in which spaces count.
std::optional<MathAlphabet> find_text_command(std::string_view name);
/// Whether the name is that of a function such as sin, which is set upright.
bool is_math_function(std::string_view name);

/// Returns what a character stands for when it is typed in a formula.
MathSymbol symbol_of_character(char32_t code);

/// Returns the names of all the commands above.
std::vector<std::string> math_command_names();

}  // namespace geodesic::internal
