// Parses a JSON file so that error messages can name the line and column of any key.
#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace geodesic::internal {

using Json = nlohmann::ordered_json;

/// A JSON tree that remembers where each key was written. A path is a series of keys and list indices joined
/// by dots, such as "sky.layers.0.type".
class Document {
 public:
  static constexpr int kMaxNesting = 32;

  /// Parses `text`, which may have comments and a byte-order mark but no repeated keys. Messages call it
  /// `source`.
  Document(std::string text, std::string source);

  Json& root() { return root_; }
  const Json& root() const { return root_; }

  /// From now on, messages about `path` and all below it name `origin` in place of the file.
  void set_origin(const std::string& path, const std::string& origin);

  /// Throws an Error of the form "file:line:column: path: cause".
  [[noreturn]] void fail(const std::string& path, std::string_view cause) const;
  /// Returns "file:line:column: path", for the start of a message.
  std::string describe_place(const std::string& path) const;

  /// Returns where a key was given, or nothing if the document does not have it.
  std::optional<std::string> find_place(const std::string& path) const;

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

/// Returns "parent.key", or only the key if `parent` is empty.
std::string path_to(const std::string& parent, std::string_view key);

}  // namespace geodesic::internal
