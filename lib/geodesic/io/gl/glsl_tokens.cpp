#include "geodesic/io/gl/glsl_tokens.h"

#include <algorithm>
#include <cctype>

namespace geodesic::internal {
namespace {

bool is_word_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Returns the offset of the line break that ends a directive. A backslash continues it on the next line.
std::size_t end_of_directive(std::string_view code, std::size_t at) {
  do {
    at = code.find('\n', at + 1);
  } while (at != std::string_view::npos && code[at - 1] == '\\');
  return std::min(at, code.size());
}

/// Removes the next word from the text, together with the blanks before it, and returns that word.
std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_word_character));
  text.remove_prefix(word.size());
  return word;
}

bool is_qualifier(const Token& token) {
  return token.is_any_of({"layout",   "(",         ")",        "in",       "out",           "varying",
                          "uniform",  "const",     "flat",     "smooth",   "noperspective", "centroid",
                          "sample",   "invariant", "precise",  "highp",    "mediump",       "lowp",
                          "readonly", "writeonly", "restrict", "coherent", "volatile"});
}

/// Reads "qualifiers type name, name[size]", or several of these with semicolons between them.
std::vector<Variable> variables_in(std::span<const Token> tokens, const std::string& prefix) {
  std::vector<Variable> variables;
  std::string type;
  bool expects_name = true;
  for (const Token& token : tokens) {
    if (token.parentheses > 0 || is_qualifier(token)) continue;
    if (token.is_any_of({";", ","})) {
      expects_name = true;
      if (token.text == ";") type.clear();
    } else if (type.empty()) {
      type = token.text;
    } else if (expects_name && is_word_character(token.text[0])) {
      variables.push_back({type, prefix + std::string(token.text), false});
      expects_name = false;
    } else if (token.text == "[" && !expects_name) {
      variables.back().is_array = true;
    }
  }
  return variables;
}

}  // namespace

std::string without_comments(std::string text) {
  for (std::size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
    const bool block = text.compare(at, 2, "/*") == 0;
    if (!block && text.compare(at, 2, "//") != 0) continue;
    const std::size_t close = text.find(block ? "*/" : "\n", at + 2);
    const std::size_t end = close == std::string::npos ? text.size() : close + (block ? 2 : 0);
    for (std::size_t i = at; i < end; ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
  }
  return text;
}

bool Token::is_any_of(std::initializer_list<std::string_view> words) const {
  return std::ranges::find(words, text) != words.end();
}

std::vector<Token> tokens_of(std::string_view code) {
  std::vector<Token> tokens;
  std::size_t line = 0;
  int braces = 0;
  int parentheses = 0;
  for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
    const char first = code[at];
    end = first == '#' ? end_of_directive(code, at) : at + 1;
    while (is_word_character(first) && end < code.size() && is_word_character(code[end])) ++end;
    if (first == '}') braces = std::max(braces - 1, 0);
    if (first == ')' || first == ']') parentheses = std::max(parentheses - 1, 0);
    const std::string_view text = code.substr(at, end - at);
    if (first != '#' && std::isspace(static_cast<unsigned char>(first)) == 0)
      tokens.push_back({text, at, line, braces, parentheses});
    if (first == '{') ++braces;
    if (first == '(' || first == '[') ++parentheses;
    line += static_cast<std::size_t>(std::ranges::count(text, '\n'));
  }
  return tokens;
}

std::vector<Directive> directives_of(std::string_view code) {
  std::vector<Directive> directives;
  for (std::size_t at = code.find('#'); at < code.size(); at = code.find('#', directives.back().end)) {
    const std::size_t end = end_of_directive(code, at);
    std::string_view rest = code.substr(at + 1, end - at - 1);
    const std::string_view name = take_word(rest);
    directives.push_back({name, take_word(rest), at, end});
  }
  return directives;
}

bool Declaration::has(std::string_view qualifier) const {
  return std::ranges::any_of(tokens, [&](const Token& token) {
    return token.text == qualifier && token.braces == 0 && token.parentheses == 0;
  });
}

std::vector<Variable> Declaration::variables() const {
  const auto open = std::ranges::find(tokens, "{", &Token::text);
  const auto close = std::ranges::find(tokens, "}", &Token::text);
  if (open >= close) return variables_in(tokens, "");
  return variables_in({open + 1, close}, close + 1 == tokens.end() ? "" : std::string(close[1].text) + '.');
}

std::vector<Declaration> global_declarations(std::span<const Token> tokens) {
  std::vector<Declaration> declarations;
  std::size_t first = 0;
  bool is_function = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.braces > 0 || token.parentheses > 0) continue;
    if (token.text == "{") is_function = i > 0 && tokens[i - 1].text == ")";
    if (token.text == ";" && i > first) declarations.push_back({tokens.subspan(first, i - first)});
    if (token.text == ";" || (token.text == "}" && is_function)) first = i + 1;
  }
  return declarations;
}

std::string edited(std::string text, std::vector<TextEdit> edits) {
  std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) {
    return std::pair{edit.offset, edit.length};
  });
  std::ranges::reverse(edits);
  for (const TextEdit& edit : edits) text.replace(edit.offset, edit.length, edit.text);
  return text;
}

}  // namespace geodesic::internal
