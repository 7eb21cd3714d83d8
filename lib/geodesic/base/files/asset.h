// Describes the external files that a scene refers to, such as textures, catalogues and sound.
#pragma once

#include <filesystem>
#include <string>

#include "geodesic/base/core/fields.h"

namespace geodesic::internal {

/// The name of a file as the scene gives it, and a hash of its contents, which detects a changed file.
struct Asset {
  std::string file;
  std::string hash;
  /// The scene reader fills in the path to open, and the position of the key for error messages.
  std::filesystem::path path = {};
  std::string place = {};
  std::string warning = {};  ///< This is set if a part of the file was left out.

  bool is_named() const { return !file.empty(); }

  /// Naming another file with `--set` drops the hash of the old one.
  Field file_field(std::string key, const std::string& help, const std::string& hash_key = "hash") {
    return text_field(
        std::move(key), file,
        {.replaces = {hash_key}, .help = help + " Relative to the scene's file.", .names_file = true});
  }
  Field hash_field(std::string key) {
    return text_field(
        std::move(key), hash,
        {.help = "The file's hash, filled in on reading. If it is given, a file that differs is refused."});
  }
};

/// A key that can name a file, with what the scene reader needs to load that file.
struct AssetUse {
  Asset* asset;
  std::string key;           ///< The key that names the file.
  bool is_required = false;  ///< Whether the key may not be left empty.
  /// This is called with the file's bytes when the scene is read. It is unset for a picture, which is decoded
  /// at render time.
  std::function<void(const std::string&)> parse = {};
  std::size_t max_bytes = std::size_t{2} << 30U;
};

}  // namespace geodesic::internal
