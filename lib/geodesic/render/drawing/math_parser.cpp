#include "geodesic/render/drawing/math_parser.h"

#include <utility>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/render/drawing/math_commands.h"

namespace geodesic::internal {
namespace {

constexpr int kMaxNesting = 64;

bool is_command_letter(char32_t code) { return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z'); }

/// In JSON, the start of \theta is a tab. The same goes for \beta, \frac, \nu and \rm.
void refuse_control_characters(std::u32string_view formula) {
  constexpr std::u32string_view kControls = U"\b\f\n\r\t";
  const std::size_t at = formula.find_first_of(kControls);
  if (at == std::u32string_view::npos) return;
  throw Error(R"(JSON reads \{0} as a control character; double each backslash, as in \\{0})",
              std::string_view("bfnrt")[kControls.find(formula[at])]);
}

/// Returns half the height of the bracket that a command such as \big or \Biggl asks for.
std::optional<double> reach_of_big(std::string_view name) {
  if (name.ends_with('l') || name.ends_with('r')) name.remove_suffix(1);
  for (const auto& [command, reach] :
       {std::pair<std::string_view, double>{"big", 0.6}, {"Big", 0.9}, {"bigg", 1.2}, {"Bigg", 1.5}}) {
    if (name == command) return reach;
  }
  return std::nullopt;
}

/// A recursive descent parser that builds boxes as it goes.
class FormulaParser {
 public:
  explicit FormulaParser(std::u32string_view formula) : rest_(formula) {}

  TextBox whole(const MathStyle& style) {
    TextBox box = row(style);
    if (!rest_.empty()) throw Error("{} closes nothing", rest_.front() == '}' ? "a }" : R"(a \right)");
    return box;
  }

 private:
  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

  char32_t next() {
    if (rest_.empty()) throw Error("the formula ends where more must follow");
    const char32_t code = rest_.front();
    rest_.remove_prefix(1);
    return code;
  }

  bool accept(char32_t code) {
    skip_spaces();
    if (!rest_.starts_with(code)) return false;
    next();
    return true;
  }

  /// Returns the name of the command that comes next, or "" if something else does.
  std::string coming_command() {
    skip_spaces();
    if (rest_.size() < 2 || rest_.front() != '\\') return "";
    std::size_t end = 1;
    while (end < rest_.size() && is_command_letter(rest_[end])) ++end;
    return utf8_of(rest_.substr(1, std::max<std::size_t>(end - 1, 1)));
  }

  void skip_command(const std::string& name) { rest_.remove_prefix(1 + code_points(name).size()); }

  /// Reads atoms up to the end of the formula, a closing brace, \right, or the character `end`.
  TextBox row(MathStyle style, char32_t end = '}') {
    std::vector<Atom> atoms;
    for (std::string name = coming_command();
         !rest_.empty() && rest_[0] != '}' && rest_[0] != end && name != "right"; name = coming_command()) {
      if (const auto alphabet = find_alphabet_switch(name)) {
        skip_command(name);
        style.alphabet = *alphabet;
      } else {
        const bool starts_with_script = std::u32string_view(U"_^'").find(rest_[0]) < 3;
        atoms.push_back(starts_with_script ? Atom() : atom(style));
        add_scripts(atoms.back(), style);
      }
    }
    return row_of(std::move(atoms), style);
  }

  void add_scripts(Atom& base, const MathStyle& style) {
    TextBox primes;
    while (accept('\'')) primes.append(character_atom(U'′', AtomClass::ordinary, style).nucleus);
    if (!primes.glyphs.empty()) base.nucleus.width += std::exchange(base.italic_correction, 0);
    base.nucleus.append(primes);
    for (bool is_above = accept('^'); is_above || accept('_'); is_above = accept('^')) {
      std::optional<TextBox>& script = is_above ? base.superscript : base.subscript;
      if (script)
        throw Error("a symbol has two {}; group them in braces", is_above ? "superscripts" : "subscripts");
      script = argument(style.smaller());
    }
  }

  /// Reads a group, or else a single atom. As in TeX, a switch such as \rm may come before it.
  TextBox argument(MathStyle style) {
    const std::string name = coming_command();
    if (const auto alphabet = find_alphabet_switch(name)) {
      skip_command(name);
      style.alphabet = *alphabet;
    }
    return row_of({atom(style)}, style);
  }

  Atom atom(const MathStyle& style) {
    if (++depth_ > kMaxNesting)
      throw Error("the formula is past the limit of {} levels of nesting", kMaxNesting);
    const std::string name = coming_command();
    if (!name.empty()) skip_command(name);
    Atom result = name.empty() ? group_or_character(style) : command(name, style);
    --depth_;
    return result;
  }

  Atom group_or_character(const MathStyle& style) {
    const char32_t code = next();
    if (code == '{') return {AtomClass::ordinary, closed_by('}', row(style))};
    if (code == '~') return command(" ", style);
    if (code == '}' || code == '^' || code == '_' || code == '\\')
      throw Error("a symbol or a group is missing at a {}", static_cast<char>(code));
    return symbol(symbol_of_character(code), style);
  }

  TextBox closed_by(char end, TextBox box) {
    if (!accept(static_cast<char32_t>(end))) throw Error("a {} is missing", end);
    return box;
  }

  // TeX's \prime is a large mark that a superscript shrinks and raises, whereas the font's is ready to use.
  static Atom symbol(const MathSymbol& found, const MathStyle& style) {
    if (found.code != U'′' || style.level == 0)
      return character_atom(found.code, found.atom_class,
                            found.is_upright ? style.in(MathAlphabet::roman) : style);
    const MathStyle outer = {style.typeface, style.alphabet, style.level - 1};
    const TextBox mark = character_atom(found.code, found.atom_class, outer).nucleus;
    Atom lowered = {found.atom_class, {.width = mark.width}};
    lowered.nucleus.overlay(mark, {0, -0.38 * outer.size()});
    return lowered;
  }

  Atom command(const std::string& name, const MathStyle& style) {
    using enum AtomClass;
    if (const auto found = find_math_symbol(name)) return symbol(*found, style);
    if (const auto width = find_math_space(name)) return {space, {.width = *width * style.size()}};
    if (const auto alphabet = find_alphabet_command(name)) return {ordinary, argument(style.in(*alphabet))};
    if (const auto alphabet = find_text_command(name)) return {ordinary, text(style.in(*alphabet))};
    if (const auto accent = find_math_accent(name))
      return {ordinary, with_accent(argument(style), *accent, style)};
    if (is_math_function(name)) return {function, words(code_points(name), style.in(MathAlphabet::roman))};
    if (name == "operatorname") return {function, text(style.in(MathAlphabet::roman))};
    return {ordinary, construct(name, style)};
  }

  TextBox construct(const std::string& name, const MathStyle& style) {
    if (name == "frac" || name == "tfrac" || name == "dfrac") {
      const MathStyle part = name == "dfrac" ? style : style.smaller();
      const TextBox numerator = argument(part);
      return fraction_of(numerator, argument(part), style);
    }
    if (name == "sqrt") {
      const TextBox degree = accept('[') ? closed_by(']', row(style.smaller().smaller(), ']')) : TextBox();
      return radical_of(argument(style), degree, style);
    }
    if (name == "overline") return with_overline(argument(style), style);
    if (name == "left") return bracketed(style);
    if (const auto reach = reach_of_big(name)) {
      const std::optional<char32_t> code = bracket();
      return code ? delimiter_of(*code, *reach * style.size(), style) : TextBox();
    }
    if (name == "micron") return words(U"µm", style.in(MathAlphabet::roman));
    if (name == "right" || find_alphabet_switch(name))
      throw Error("a symbol or a group is missing at \\{}", name);
    std::vector<std::string> known = math_command_names();
    known.insert(known.end(), {"frac", "sqrt", "overline", "operatorname", "left", "right"});
    const std::optional<std::string> meant = closest_word(name, known);
    throw Error("unknown command \\{}{}", printable(name),
                meant ? fmt::format("; did you mean \\{}?", *meant) : "");
  }

  static TextBox words(std::u32string_view codes, const MathStyle& style) {
    TextBox box;
    for (const char32_t code : codes) box.append(character_atom(code, AtomClass::ordinary, style).nucleus);
    return box;
  }

  /// Reads an argument in which spaces count, and whose only commands are symbols and spaces.
  TextBox text(const MathStyle& style) {
    if (!accept('{')) return argument(style);
    TextBox box;
    while (!rest_.empty() && rest_[0] != '}') {
      const char32_t code = rest_[0];
      box.append(code == '\\' || code == '~' || code == '{' ? argument(style)
                                                            : words(std::u32string(1, next()), style));
    }
    return closed_by('}', box);
  }

  /// Returns the bracket after \left or \right, or nothing for a full stop.
  std::optional<char32_t> bracket() {
    const std::string name = coming_command();
    if (!name.empty()) skip_command(name);
    const char32_t code = name.empty() ? next() : find_math_symbol(name).value_or(MathSymbol{}).code;
    constexpr std::u32string_view kBrackets = U"()[]{}|‖⟨⟩<>⌊⌋⌈⌉/.";
    if (kBrackets.find(code) >= kBrackets.size())
      throw Error(R"(a bracket must follow \left, \right or \big)");
    if (code == '.') return std::nullopt;
    return code == '<' ? U'⟨' : code == '>' ? U'⟩' : code;
  }

  TextBox bracketed(const MathStyle& style) {
    const std::optional<char32_t> opening = bracket();
    const TextBox inside = row(style);
    if (coming_command() != "right") throw Error(R"(a \right is missing)");
    skip_command("right");
    const std::optional<char32_t> closing = bracket();
    const double reach = std::max(inside.height - style.axis_height(), inside.depth + style.axis_height());
    TextBox box = opening ? delimiter_of(*opening, reach, style) : TextBox();
    box.append(inside);
    if (closing) box.append(delimiter_of(*closing, reach, style));
    return box;
  }

  std::u32string_view rest_;
  int depth_ = 0;
};

}  // namespace

TextBox typeset_formula(std::u32string_view formula, Typeface typeface) {
  refuse_control_characters(formula);
  return FormulaParser(formula).whole({typeface});
}

}  // namespace geodesic::internal
