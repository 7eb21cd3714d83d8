#include "geodesic/scene/document.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/key_error.h"

namespace geodesic::internal {
namespace {

/// The JSON library searches an object's keys linearly, so very large objects would be slow to parse.
constexpr std::size_t kMaxKeysInObject = 1000;

/// An object or a list that the parser is inside.
struct Level {
  std::string path;
  bool is_list = false;
  std::size_t items = 0;
  std::vector<std::string> keys = {};

  std::string path_of_next_value() { return path_to(path, is_list ? std::to_string(items++) : keys.back()); }
};

bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// Extracts the reason from an error message of the JSON library, dropping its prefix and its quotation.
std::string library_reason(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
  return printable(message.substr(0, message.find("; last read")));
}

/// Recognises text that word processors, chat programs and other languages leave in JSON. `rest` starts at
/// the error.
std::optional<std::string> pasted_text_cause(std::string_view rest) {
  constexpr std::array<std::pair<std::string_view, const char*>, 7> kCauses = {{
      {"```", "a Markdown fence: remove this line"},
      {"\xc2\xa0", "a no-break space: replace it with a plain one"},
      {"−", "a typeset minus sign: write a hyphen, as in -0.5"},
      {"NaN", "NaN is not a number that JSON has"},
      {"Infinity", "Infinity is not a number that JSON has"},
      {"True", "write true in lower case"},
      {"False", "write false in lower case"},
  }};
  for (const auto& [start, cause] : kCauses) {
    if (rest.starts_with(start)) return cause;
  }
  return std::nullopt;
}

/// Explains the common mistakes of hand-written JSON. `read` is the text up to and including the wrong
/// character.
std::string syntax_cause(std::string_view message, std::string_view read) {
  const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  if (trimmed(read).empty()) return "the file is empty; {} is the default scene";
  if (says("unexpected '}'; expected string literal") || says("unexpected ']'; expected '['")) {
    return "a trailing comma: remove the comma before this bracket";
  }
  const std::size_t comma = read.rfind(',');
  if (says("object key") && comma != std::string_view::npos && comma > 0 && comma + 1 < read.size() &&
      is_digit(read[comma - 1]) && is_digit(read[comma + 1])) {
    return "a decimal comma: write numbers with a point, as in 80.5";
  }
  if (says("invalid literal")) {
    return "not JSON here: keys and text need straight double quotes, numbers look like -0.5, and the file "
           "must be UTF-8";
  }
  if (says("after backslash") || says("must be followed by 4 hex digits"))
    return R"(a lone backslash: in JSON, write \\ for each one, as in "$\\alpha$")";
  if (says("unexpected string literal; expected '}'")) return "a comma is missing before this key";
  if (says("unexpected end of input")) return "the text ends before every bracket is closed";
  return "not valid JSON: " + library_reason(message);
}

}  // namespace

std::string path_to(const std::string& parent, std::string_view key) {
  return parent.empty() ? std::string(key) : parent + '.' + std::string(key);
}

Document::Document(std::string text, std::string source)
    : text_(std::move(text)), source_(std::move(source)) {
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());
  // The JSON library would take a zero byte for the end of the text.
  if (const std::size_t nul = text_.find('\0'); nul != std::string::npos) {
    throw Error("{}: a zero byte: a scene must be saved as UTF-8 text", place_at(nul));
  }
  parse();
}

void Document::parse() {
  std::istringstream stream(text_);
  const auto offset = [&] {
    return static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
  };
  std::vector<Level> levels;
  const auto note_key = [&](const std::string& key) {
    Level& level = levels.back();
    const std::string path = path_to(level.path, key);
    const std::size_t start = text_.rfind('"', offset() - 2);
    if (std::ranges::count(level.keys, key) > 0) {
      throw Error("{}: {}: repeated key, first given at {}", place_at(start), printable(path),
                  place_of(path));
    }
    offsets_[path] = start;
    level.keys.push_back(key);
    if (level.keys.size() > kMaxKeysInObject)
      fail(path, fmt::format("past the limit of {} keys", kMaxKeysInObject));
  };
  const auto follow = [&](int depth, Json::parse_event_t event, Json& parsed) {
    using Event = Json::parse_event_t;
    if (depth > kMaxNesting)
      throw Error("{}: nested past the limit of {} levels", place_at(offset()), kMaxNesting);
    if (event == Event::key) note_key(parsed.get<std::string>());
    if (event == Event::value && !levels.empty()) ++levels.back().items;
    if (event == Event::object_end || event == Event::array_end) levels.pop_back();
    if (event == Event::object_start || event == Event::array_start) {
      levels.push_back(
          {levels.empty() ? "" : levels.back().path_of_next_value(), event == Event::array_start});
    }
    return true;
  };
  try {
    root_ = Json::parse(stream, follow, true, true);
  } catch (const Json::exception& error) {
    const std::string_view read = std::string_view(text_).substr(0, offset());
    const std::size_t error_offset = read.empty() ? 0 : read.size() - 1;
    throw Error("{}: {}", place_at(error_offset),
                pasted_text_cause(std::string_view(text_).substr(error_offset))
                    .value_or(syntax_cause(error.what(), read)));
  }
}

void Document::set_origin(const std::string& path, const std::string& origin) {
  std::erase_if(origins_, [&](const auto& entry) { return entry.first.starts_with(path + '.'); });
  std::erase_if(offsets_, [&](const auto& entry) { return entry.first.starts_with(path + '.'); });
  origins_[path] = origin;
}

void Document::fail(const std::string& path, std::string_view cause) const {
  if (path.empty()) throw Error("{}: {}", source_, cause);
  throw KeyError(describe_place(path), path, cause);
}

std::string Document::describe_place(const std::string& path) const {
  return place_of(path) + ": " + printable(path);
}

std::optional<std::string> Document::find_place(const std::string& path) const {
  const Json* value = &root_;
  for (const std::string& key : split(path, '.')) {
    const std::size_t index = value->is_array() ? static_cast<std::size_t>(parse_count(key).value_or(-1)) : 0;
    if (value->is_array() ? index >= value->size() : !value->contains(key)) return std::nullopt;
    value = value->is_array() ? &(*value)[index] : &(*value)[key];
  }
  return place_of(path);
}

std::string Document::place_of(std::string path) const {
  while (true) {
    if (const auto origin = origins_.find(path); origin != origins_.end()) return origin->second;
    if (const auto offset = offsets_.find(path); offset != offsets_.end()) return place_at(offset->second);
    const std::size_t dot = path.rfind('.');
    if (dot == std::string::npos) return source_;
    path.erase(dot);
  }
}

std::string Document::place_at(std::size_t offset) const {
  const std::string_view before = std::string_view(text_).substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto column = std::ranges::count_if(line, [](char byte) { return !continues_a_character(byte); });
  return fmt::format("{}:{}:{}", source_, std::ranges::count(before, '\n') + 1, column + 1);
}

}  // namespace geodesic::internal
