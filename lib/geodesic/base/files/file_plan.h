// Keeps a run from overwriting its own inputs, and from writing two outputs to one file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace geodesic::internal {

/// A file, and what it is to the run, in words such as "the scene" or "the file of disk.texture".
struct FileRole {
  std::filesystem::path path;
  std::string role;
};

/// Collects the files that a run reads and those that it will write. Files are compared by their identity, so
/// that neither the spelling of a path nor a link hides a clash. Devices and pipes are not compared, because
/// writing does not replace them.
class FilePlan {
 public:
  /// Every input is given here, before any output is added.
  explicit FilePlan(const std::vector<FileRole>& inputs);

  /// Throws if the file is an input or another output. Adding the same path in the same role again is
  /// allowed.
  void add_output(const std::filesystem::path& path, const std::string& role);
  /// Adds outputs that the user has named one by one.
  void add_outputs(const std::vector<std::filesystem::path>& paths);

 private:
  /// The device and the inode of the file. For a file that does not exist yet, they are those of the nearest
  /// folder that does, and the rest of the path follows them.
  using Identity = std::tuple<std::uint64_t, std::uint64_t, std::string>;

  static std::optional<Identity> identity_of(const std::filesystem::path& path);

  std::map<Identity, FileRole> inputs_, outputs_;
};

}  // namespace geodesic::internal
