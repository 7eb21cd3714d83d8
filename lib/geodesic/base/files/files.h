// Reading of whole files, and writing that never leaves a half-written file. Failures throw Error.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace geodesic::internal {

/// Returns the contents of a file. It throws if the file is larger than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Returns the path's extension in lower case, including the dot.
std::string extension_of(const std::filesystem::path& path);

/// Returns the file that a write to `path` would reach, even if the last symbolic link's target does not
/// exist.
std::filesystem::path resolve_symlinks(const std::filesystem::path& path);

void check_readable(const std::filesystem::path& path);

/// Throws if writing to `path` is certain to fail. Call it before rendering, so that no work is wasted.
void check_writable(const std::filesystem::path& path);

/// Replaces a set of files together. Each is first written in full to a temporary file beside its target, and
/// commit() renames them all. Without a commit, the temporary files are removed and the targets stay as they
/// were. Symbolic links are followed, existing permissions are kept, and all files get the same modification
/// time.
class FileTransaction {
 public:
  FileTransaction() = default;
  FileTransaction(const FileTransaction&) = delete;
  FileTransaction& operator=(const FileTransaction&) = delete;
  ~FileTransaction();

  void write(const std::filesystem::path& path, std::string_view bytes);
  /// Creates an empty temporary file that will become `path`, and returns its path for the caller to write
  /// to.
  std::filesystem::path reserve(const std::filesystem::path& path);
  void commit();

 private:
  struct Pending {
    std::filesystem::path temporary, target;
  };

  std::vector<Pending> pending_;
};

/// Removes any temporary files for these targets that a killed process left behind.
void remove_stale_temporaries(const std::vector<std::filesystem::path>& paths);

}  // namespace geodesic::internal
