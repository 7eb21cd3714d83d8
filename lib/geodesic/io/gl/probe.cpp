#include "geodesic/io/gl/probe.h"

#include <algorithm>
#include <regex>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

struct Probe {
  std::size_t file;
  std::size_t line;
  std::string expression;
  std::string condition = {};  ///< This has its parentheses, or is empty.

  /// Returns an expression that records the value and is false.
  std::string call() const {
    return fmt::format("({}{}captured_probe({}))", condition, condition.empty() ? "" : " && ", expression);
  }
};

/// Moves a leading "if (CONDITION)" from the probe's expression to its condition.
Probe with_condition_apart(Probe probe) {
  const std::string text = probe.expression;
  const std::vector<Token> tokens = tokens_of(text);
  const auto close = std::ranges::find_if(
      tokens, [](const Token& token) { return token.text == ")" && token.parentheses == 0; });
  if (close == tokens.end() || tokens[0].text != "if") return probe;
  probe.condition = text.substr(tokens[1].offset, close->end() - tokens[1].offset);
  probe.expression = text.substr(close->end());
  return probe;
}

Probe parse_probe(const std::string& text, const ExpandedShader& shader, const std::string& origin) {
  std::smatch match;
  const std::regex place(R"(\s{0,9}(?:([^:]{1,1000}):)??\s{0,9}(\d{1,9})\s{0,9}:)");
  std::string expression;
  if (std::regex_search(text, match, place, std::regex_constants::match_continuous))
    expression = trimmed(without_comments(match.suffix()));
  std::ranges::replace_if(
      expression, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  if (expression.ends_with(';')) expression.pop_back();
  if (expression.empty())
    throw Error("{}: expected LINE:EXPRESSION, as in '48:vec4(r, angle, 0.0, 1.0)'", origin);
  const auto file = std::ranges::find_if(shader.files, [&](const std::filesystem::path& path) {
    return !match[1].matched || ("/" + path.string()).ends_with("/" + match.str(1));
  });
  if (file == shader.files.end())
    throw Error("{}: the shader includes no file {}", origin, in_quotes(match.str(1)));
  return with_condition_apart(
      {static_cast<std::size_t>(file - shader.files.begin()), std::stoul(match.str(2)), expression});
}

bool is_jump(const Token& token) { return token.is_any_of({"return", "break", "continue", "discard"}); }

/// Adds a call to the statements of one line, in such a way that every `if`, `else` and loop keeps its body.
class ProbeInserter {
 public:
  ProbeInserter(std::span<const Token> tokens, std::string call) : tokens_(tokens), call_(std::move(call)) {}

  /// The line runs from token `first` to token `last`.
  std::vector<TextEdit> edits_for(std::size_t first, std::size_t last) {
    for (std::size_t i = first; i <= last; ++i) {
      if (is_jump(tokens_[i])) insert_before(i);
    }
    while (last + 1 < tokens_.size() && !ends_statement(last) && !leads_to_body(last)) ++last;
    if (is(last, "{")) {
      append(last, call_ + ';');
    } else if (leads_to_body(last)) {
      insert_in_body(last + 1);
    } else {
      insert_after_line(first, last);
    }
    return edits_;
  }

 private:
  bool is(std::size_t i, std::string_view text) const {
    return i < tokens_.size() && tokens_[i].text == text;
  }

  bool ends_statement(std::size_t i) const {
    return tokens_[i].parentheses == 0 && tokens_[i].is_any_of({";", "{", "}"});
  }

  /// Whether the token ends the head of an `if` or a loop, or is `else` or `do`.
  bool leads_to_body(std::size_t i) const {
    if (tokens_[i].is_any_of({"else", "do"})) return true;
    if (!is(i, ")") || tokens_[i].parentheses > 0 || is(i + 1, ";")) return false;
    while (i > 0 && tokens_[i - 1].parentheses > 0) --i;
    return i > 1 && tokens_[i - 2].is_any_of({"if", "for", "while"});
  }

  std::size_t start_of_statement(std::size_t i) const {
    while (i > 0 && !ends_statement(i - 1) && !leads_to_body(i - 1)) --i;
    return i;
  }

  void prepend(std::size_t i, const std::string& text) {
    edits_.push_back({tokens_[i].offset, 0, text + ' '});
  }
  void append(std::size_t i, const std::string& text) { edits_.push_back({tokens_[i].end(), 0, ' ' + text}); }

  /// The call returns false. This form is one statement with what follows, and so needs no braces.
  void insert_before(std::size_t i) { prepend(i, "if (" + call_ + ") {} else"); }

  void insert_in_body(std::size_t first) {
    if (is(first, "{")) return append(first, call_ + ';');
    if (first < tokens_.size()) insert_before(first);
  }

  void insert_within_braces(std::size_t first, std::size_t last) {
    edits_.insert(edits_.begin(), {tokens_[first].offset, 0, "{ "});
    append(last, call_ + "; }");
  }

  void insert_after_line(std::size_t first, std::size_t last) {
    const bool ends_branch = is(last + 1, "else") || tokens_[last].braces == 0;
    if (ends_branch && is(last, "}")) return prepend(last, call_ + ';');
    if (ends_branch) return insert_within_braces(start_of_statement(last), last);
    if (is(first, "}") && first < last) ++first;
    first = is(first, "else") ? first + 1 : start_of_statement(first);
    if (first > 0 && leads_to_body(first - 1) && tokens_[first].braces == tokens_[last].braces)
      return insert_within_braces(first, last);
    append(last, call_ + ';');
  }

  std::span<const Token> tokens_;
  std::string call_;
  std::vector<TextEdit> edits_;
};

/// Returns the first token of the function that holds token `i`.
std::size_t start_of_function(std::span<const Token> tokens, std::size_t i) {
  while (i > 0 && (tokens[i - 1].braces > 0 || !tokens[i - 1].is_any_of({";", "}"}))) --i;
  return i;
}

/// A probe, and the first and the last token of its line.
struct PlacedProbe {
  Probe probe;
  std::size_t first, last;
};

PlacedProbe place_probe(const std::string& text, const ExpandedShader& shader,
                        std::span<const Token> tokens) {
  const std::string origin = fmt::format("{}: probe {}", shader.files[0].string(), printable(text));
  const Probe probe = parse_probe(text, shader, origin);
  const auto is_on_line = [&](const Token& token) {
    return shader.lines[token.line].file == probe.file && shader.lines[token.line].number == probe.line;
  };
  const auto first = static_cast<std::size_t>(std::ranges::find_if(tokens, is_on_line) - tokens.begin());
  if (first == tokens.size()) throw Error("{}: line {} holds no statement", origin, probe.line);
  std::size_t last = first;
  while (last + 1 < tokens.size() && tokens[last + 1].line == tokens[first].line) ++last;
  const std::span<const Token> function = tokens.subspan(start_of_function(tokens, first));
  const auto body = std::ranges::find_if(function, [](const Token& token) {
    return token.is_any_of({"{", ";"});
  });
  if (body == function.end() || body->text == ";" || body == function.begin() || body[-1].text != ")")
    throw Error("{}: line {} is not inside a function", origin, probe.line);
  return {probe, first, last};
}

}  // namespace

std::string probe_declarations(std::string_view precision) {
  return fmt::format(
      "{0} vec4 {1} = vec4(0.0);\nbool captured_is_final = false;\n"
      "bool captured_probe({0} vec4 value) {{ if (!captured_is_final) {1} = value; captured_is_final = true; "
      "return false; }}\n",
      precision, kProbedValue);
}

std::vector<TextEdit> probe_edits(const std::string& probe, const ExpandedShader& shader,
                                  std::span<const Token> tokens) {
  const PlacedProbe placed = place_probe(probe, shader, tokens);
  std::vector<TextEdit> edits =
      ProbeInserter(tokens, placed.probe.call()).edits_for(placed.first, placed.last);
  // A discarded pixel would lose its value, so it runs on without changing that value.
  for (const Token& token : tokens) {
    if (token.text == "discard")
      edits.push_back({token.offset, token.text.size(), "captured_is_final = true"});
  }
  return edits;
}

std::optional<std::string> misleading_probe(const std::string& probe, const ExpandedShader& shader,
                                            std::span<const Token> tokens) {
  const PlacedProbe placed = place_probe(probe, shader, tokens);
  const std::span<const Token> line = tokens.subspan(placed.first, placed.last + 1 - placed.first);
  const bool is_whole_if = line.front().text == "if" && line.back().is_any_of({";", "}"}) &&
                           line.back().braces == line.front().braces;
  if (!is_whole_if || !placed.probe.condition.empty() || std::ranges::any_of(line, is_jump))
    return std::nullopt;
  return fmt::format(
      "line {0} has run even where its condition is false; to wait for that condition, write the probe as "
      "'{0}:if (CONDITION) EXPRESSION'",
      placed.probe.line);
}

}  // namespace geodesic::internal
