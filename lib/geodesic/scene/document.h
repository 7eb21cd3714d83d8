#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <string>
#include <string_view>

namespace geodesic::internal {

using Json = nlohmann::ordered_json;

/// JSON that remembers where each key was written, for messages. Paths are keys and indices joined by dots.
class Document {
 public:
  static constexpr int kMaxNesting = 32;

  /// Takes comments and a byte-order mark; refuses repeated keys. `source` names the text.
  Document(std::string text, std::string source);

  Json& root() { return root_; }
  const Json& root() const { return root_; }

  /// From now on, messages about `path` and all below it name `origin` in place of the file.
  void set_origin(const std::string& path, const std::string& origin);

  /// Throws "file:line:column: path: cause".
  [[noreturn]] void fail(const std::string& path, std::string_view cause) const;
  /// "file:line:column: path".
  std::string describe_place(const std::string& path) const;

 private:
  void parse();
  std::string place_of(std::string path) const;
  std::string place_at(std::size_t offset) const;

  std::string text_;
  std::string source_;
  Json root_;
  std::map<std::string, std::size_t> offsets_;
  std::map<std::string, std::string> origins_;
};

/// `parent.key`, or `key` at the top.
std::string path_to(const std::string& parent, std::string_view key);

}  // namespace geodesic::internal
