// Splits GLSL into tokens and finds its global declarations. Macros are not expanded, and both branches of a
// conditional directive are read.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace geodesic::internal {

/// Replaces each comment with spaces. Offsets into the text and line numbers stay valid.
std::string without_comments(std::string text);

/// A word, a number or one other character.
struct Token {
  std::string_view text;
  std::size_t offset;
  std::size_t line;  ///< The first line is 0.
  int braces;        ///< The number of pairs of braces around it. A brace is outside its own pair.
  int parentheses;   ///< The same for parentheses and square brackets.

  std::size_t end() const { return offset + text.size(); }
  bool is_any_of(std::initializer_list<std::string_view> words) const;
};

/// `code` must have no comments, and must outlive the result. Preprocessor directives are left out.
std::vector<Token> tokens_of(std::string_view code);

/// A preprocessor directive, such as "#define STEPS 300".
struct Directive {
  std::string_view name;     ///< This is "define" in the example.
  std::string_view subject;  ///< This is the word after the name, if there is one.
  std::size_t offset, end;   ///< It ends at a line break.
};

/// `code` must have no comments, and must outlive the result.
std::vector<Directive> directives_of(std::string_view code);

struct Variable {
  std::string type;
  std::string name;  ///< For a member of a block with an instance name, it is "instance.member".
  bool is_array;
};

/// A declaration outside all functions, without its semicolon.
struct Declaration {
  std::span<const Token> tokens;

  /// Whether it has a qualifier, such as "uniform".
  bool has(std::string_view qualifier) const;
  /// The variables that it declares, or the members of its interface block.
  std::vector<Variable> variables() const;
};

std::vector<Declaration> global_declarations(std::span<const Token> tokens);

/// A change to a text, which replaces `length` characters.
struct TextEdit {
  std::size_t offset, length;
  std::string text;
};

/// The edits must not overlap. Insertions at one place appear in the order of the list.
std::string edited(std::string text, std::vector<TextEdit> edits);

}  // namespace geodesic::internal
