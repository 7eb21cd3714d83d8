#include "geodesic/base/files/file_plan.h"

#include <sys/stat.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/files/files.h"

namespace geodesic::internal {
namespace {

/// Names the other file of a clash, and gives its path too if that is spelt differently.
std::string describe_clash(const FileRole& other, const std::filesystem::path& path) {
  if (other.path == path || other.role.ends_with(other.path.string())) return other.role;
  return fmt::format("{}, which is {}", other.role, other.path.string());
}

}  // namespace

FilePlan::FilePlan(const std::vector<FileRole>& inputs) {
  for (const FileRole& input : inputs) {
    if (const auto identity = identity_of(input.path)) inputs_.emplace(*identity, input);
  }
}

void FilePlan::add_output(const std::filesystem::path& path, const std::string& role) {
  const std::optional<Identity> identity = identity_of(path);
  if (!identity) return;
  if (const auto input = inputs_.find(*identity); input != inputs_.end())
    throw Error("{}: that would replace {}; choose another name", path.string(),
                describe_clash(input->second, path));
  const FileRole& first = outputs_.emplace(*identity, FileRole{path, role}).first->second;
  if (first.path != path || first.role != role)
    throw Error("{}: {} would be the same file as {}; choose another name", path.string(), role,
                describe_clash(first, path));
}

void FilePlan::add_outputs(const std::vector<std::filesystem::path>& paths) {
  for (const std::filesystem::path& path : paths) add_output(path, "the output " + path.string());
}

std::optional<FilePlan::Identity> FilePlan::identity_of(const std::filesystem::path& path) {
  struct stat status = {};
  if (::stat(path.c_str(), &status) == 0)
    return S_ISREG(status.st_mode) ? std::optional(Identity(status.st_dev, status.st_ino, "")) : std::nullopt;
  if (path.empty()) return std::nullopt;
  // A path such as new/../sky.png reaches an existing file once the folder `new` has been made.
  std::error_code unreadable;
  const std::filesystem::path whole = std::filesystem::absolute(resolve_symlinks(path), unreadable);
  const std::filesystem::path resolved = std::filesystem::weakly_canonical(whole, unreadable);
  for (std::filesystem::path known = resolved; !known.empty(); known = known.parent_path()) {
    if (::stat(known.c_str(), &status) == 0)
      return Identity(status.st_dev, status.st_ino,
                      known == resolved ? "" : resolved.lexically_relative(known).string());
    if (!known.has_relative_path()) break;
  }
  return std::nullopt;
}

}  // namespace geodesic::internal
