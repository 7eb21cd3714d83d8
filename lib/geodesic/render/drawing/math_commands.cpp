#include "geodesic/render/drawing/math_commands.h"

#include <algorithm>
#include <map>

namespace geodesic::internal {
namespace {

template <class Value>
using Vocabulary = std::map<std::string_view, Value, std::less<>>;

const Vocabulary<char32_t> kGreekLetters = {
    {"alpha", U'α'},      {"beta", U'β'},     {"gamma", U'γ'},  {"delta", U'δ'},   {"epsilon", U'ϵ'},
    {"varepsilon", U'ε'}, {"zeta", U'ζ'},     {"eta", U'η'},    {"theta", U'θ'},   {"vartheta", U'ϑ'},
    {"iota", U'ι'},       {"kappa", U'κ'},    {"lambda", U'λ'}, {"mu", U'μ'},      {"nu", U'ν'},
    {"xi", U'ξ'},         {"pi", U'π'},       {"varpi", U'ϖ'},  {"rho", U'ρ'},     {"varrho", U'ϱ'},
    {"sigma", U'σ'},      {"varsigma", U'ς'}, {"tau", U'τ'},    {"upsilon", U'υ'}, {"phi", U'ϕ'},
    {"varphi", U'φ'},     {"chi", U'χ'},      {"psi", U'ψ'},    {"omega", U'ω'},   {"Gamma", U'Γ'},
    {"Delta", U'Δ'},      {"Theta", U'Θ'},    {"Lambda", U'Λ'}, {"Xi", U'Ξ'},      {"Pi", U'Π'},
    {"Sigma", U'Σ'},      {"Upsilon", U'Υ'},  {"Phi", U'Φ'},    {"Psi", U'Ψ'},     {"Omega", U'Ω'}};

const std::map<AtomClass, Vocabulary<char32_t>> kOtherSymbols = {
    {AtomClass::ordinary,
     {{"infty", U'∞'},  {"partial", U'∂'}, {"nabla", U'∇'},  {"ell", U'ℓ'},    {"hbar", U'ℏ'},
      {"prime", U'′'},  {"ldots", U'…'},   {"dots", U'…'},   {"cdots", U'⋯'},  {"angle", U'∠'},
      {"Re", U'ℜ'},     {"Im", U'ℑ'},      {"forall", U'∀'}, {"exists", U'∃'}, {"sun", U'☉'},
      {"earth", U'⊕'},  {"degree", U'°'},  {"degr", U'°'},   {"arcdeg", U'°'}, {"arcmin", U'′'},
      {"arcsec", U'″'}, {"AA", U'Å'},      {"vert", U'|'},   {"Vert", U'‖'},   {"|", U'‖'},
      {"%", U'%'},      {"$", U'$'},       {"#", U'#'},      {"&", U'&'},      {"_", U'_'}}},
    {AtomClass::function, {{"sum", U'∑'}, {"prod", U'∏'}, {"int", U'∫'}, {"oint", U'∮'}}},
    {AtomClass::binary,
     {{"pm", U'±'},
      {"mp", U'∓'},
      {"times", U'×'},
      {"div", U'÷'},
      {"cdot", U'⋅'},
      {"ast", U'∗'},
      {"star", U'⋆'},
      {"circ", U'∘'},
      {"bullet", U'∙'},
      {"odot", U'⊙'},
      {"oplus", U'⊕'},
      {"otimes", U'⊗'},
      {"dagger", U'†'},
      {"cap", U'∩'},
      {"cup", U'∪'},
      {"wedge", U'∧'}}},
    {AtomClass::relation, {{"le", U'≤'},         {"leq", U'≤'},
                           {"ge", U'≥'},         {"geq", U'≥'},
                           {"ne", U'≠'},         {"neq", U'≠'},
                           {"ll", U'≪'},         {"gg", U'≫'},
                           {"sim", U'∼'},        {"simeq", U'≃'},
                           {"approx", U'≈'},     {"cong", U'≅'},
                           {"equiv", U'≡'},      {"propto", U'∝'},
                           {"lesssim", U'≲'},    {"la", U'≲'},
                           {"gtrsim", U'≳'},     {"ga", U'≳'},
                           {"perp", U'⊥'},       {"parallel", U'∥'},
                           {"mid", U'∣'},        {"in", U'∈'},
                           {"to", U'→'},         {"rightarrow", U'→'},
                           {"leftarrow", U'←'},  {"leftrightarrow", U'↔'},
                           {"Rightarrow", U'⇒'}, {"uparrow", U'↑'},
                           {"downarrow", U'↓'}}},
    {AtomClass::opening, {{"langle", U'⟨'}, {"lvert", U'|'}, {"lfloor", U'⌊'}, {"lceil", U'⌈'}, {"{", U'{'}}},
    {AtomClass::closing,
     {{"rangle", U'⟩'}, {"rvert", U'|'}, {"rfloor", U'⌋'}, {"rceil", U'⌉'}, {"}", U'}'}}}};

const Vocabulary<char32_t> kAccents = {{"dot", U'˙'},     {"ddot", U'¨'},    {"hat", U'ˆ'},
                                       {"widehat", U'ˆ'}, {"tilde", U'˜'},   {"widetilde", U'˜'},
                                       {"bar", U'¯'},     {"vec", U'\u20d7'}};

/// Every formula is in text style, so the commands that choose a style are spaces without width.
const Vocabulary<double> kMathSpaces = {
    {"displaystyle", 0}, {"textstyle", 0}, {",", 3.0 / 18}, {":", 4.0 / 18}, {">", 4.0 / 18},
    {";", 5.0 / 18},     {"!", -3.0 / 18}, {" ", 0.27},     {"quad", 1},     {"qquad", 2}};

const Vocabulary<MathAlphabet> kAlphabetCommands = {
    {"mathrm", MathAlphabet::roman},        {"mathit", MathAlphabet::italic},
    {"mathbf", MathAlphabet::bold},         {"boldsymbol", MathAlphabet::bold_symbol},
    {"bm", MathAlphabet::bold_symbol},      {"mathsf", MathAlphabet::sans},
    {"mathcal", MathAlphabet::script},      {"mathscr", MathAlphabet::script},
    {"mathbb", MathAlphabet::double_struck}};

const Vocabulary<MathAlphabet> kAlphabetSwitches = {{"rm", MathAlphabet::roman},
                                                    {"it", MathAlphabet::italic},
                                                    {"bf", MathAlphabet::bold},
                                                    {"sf", MathAlphabet::sans},
                                                    {"cal", MathAlphabet::script}};

const Vocabulary<MathAlphabet> kTextCommands = {{"text", MathAlphabet::roman},
                                                {"textrm", MathAlphabet::roman},
                                                {"mbox", MathAlphabet::roman},
                                                {"textit", MathAlphabet::italic},
                                                {"textbf", MathAlphabet::bold}};

constexpr std::array<std::string_view, 22> kFunctionNames = {
    "sin",  "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh",
    "tanh", "exp", "log", "lg",  "ln",  "min", "max",    "lim",    "det",    "arg",  "deg"};

template <class Value>
std::optional<Value> meaning_in(const Vocabulary<Value>& vocabulary, std::string_view name) {
  const auto found = vocabulary.find(name);
  return found == vocabulary.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

// The prefix "up" makes a Greek letter upright, as in \upmu.
std::optional<MathSymbol> find_math_symbol(std::string_view name) {
  if (const auto code = meaning_in(kGreekLetters, name)) return MathSymbol{*code, AtomClass::ordinary};
  if (const auto code = meaning_in(kGreekLetters, name.starts_with("up") ? name.substr(2) : ""))
    return MathSymbol{*code, AtomClass::ordinary, true};
  for (const auto& [atom_class, vocabulary] : kOtherSymbols) {
    if (const auto code = meaning_in(vocabulary, name)) return MathSymbol{*code, atom_class};
  }
  return std::nullopt;
}

std::optional<char32_t> find_math_accent(std::string_view name) { return meaning_in(kAccents, name); }
std::optional<double> find_math_space(std::string_view name) { return meaning_in(kMathSpaces, name); }
std::optional<MathAlphabet> find_alphabet_command(std::string_view name) {
  return meaning_in(kAlphabetCommands, name);
}
std::optional<MathAlphabet> find_alphabet_switch(std::string_view name) {
  return meaning_in(kAlphabetSwitches, name);
}
std::optional<MathAlphabet> find_text_command(std::string_view name) {
  return meaning_in(kTextCommands, name);
}
bool is_math_function(std::string_view name) { return std::ranges::count(kFunctionNames, name) > 0; }

MathSymbol symbol_of_character(char32_t code) {
  using enum AtomClass;
  code = code == '-' ? U'−' : code == '*' ? U'∗' : code;
  for (const auto& [atom_class, codes] : {std::pair<AtomClass, std::u32string_view>{binary, U"+−"},
                                          {relation, U"=<>:"},
                                          {opening, U"(["},
                                          {closing, U")]!?"},
                                          {punctuation, U",;"}}) {
    if (codes.find(code) < codes.size()) return {code, atom_class};
  }
  for (const auto& [atom_class, vocabulary] : kOtherSymbols) {
    if (std::ranges::any_of(vocabulary, [&](const auto& entry) { return entry.second == code; }))
      return {code, atom_class};
  }
  return {code, ordinary};
}

std::vector<std::string> math_command_names() {
  std::vector<std::string> names(kFunctionNames.begin(), kFunctionNames.end());
  const auto add = [&names](const auto&... vocabularies) {
    const auto name_of_entry = [](const auto& entry) { return std::string(entry.first); };
    (std::ranges::transform(vocabularies, std::back_inserter(names), name_of_entry), ...);
  };
  add(kGreekLetters, kAccents, kMathSpaces, kAlphabetCommands, kAlphabetSwitches, kTextCommands);
  for (const auto& entry : kOtherSymbols) add(entry.second);
  return names;
}

}  // namespace geodesic::internal
