// The files that are read here are described in the manual pages cgroups(7) and proc(5).
#include "geodesic/jobs/rendering/cgroup.h"

#include <algorithm>
#include <fstream>
#include <limits>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

constexpr double kNoMemoryLimit = std::numeric_limits<double>::infinity();

struct CgroupMount {
  bool is_v2;
  /// The group that appears at the mount point. A container's is often its own.
  std::filesystem::path group;
  std::filesystem::path point;
};

std::vector<std::string> lines_of_system_file(const std::filesystem::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

bool lists_memory(const std::string& names) { return std::ranges::count(split(names, ','), "memory") > 0; }

/// Returns the usual mounts, and those that the process lists.
std::vector<CgroupMount> cgroup_mounts(const std::filesystem::path& root) {
  std::vector<CgroupMount> mounts = {{true, "/", "/sys/fs/cgroup"}, {false, "/", "/sys/fs/cgroup/memory"}};
  for (const std::string& line : lines_of_system_file(root / "proc/self/mountinfo")) {
    // A line ends with the type of the file system, its source and its options.
    const std::vector<std::string> fields = split(line, ' ');
    if (fields.size() < 10) continue;
    const std::string& type = fields[fields.size() - 3];
    if (type == "cgroup2" || (type == "cgroup" && lists_memory(fields.back())))
      mounts.push_back({type == "cgroup2", fields[3], fields[4]});
  }
  return mounts;
}

/// Each line has the form ID:CONTROLLERS:PATH, and that of v2 names no controllers.
std::filesystem::path own_cgroup(const std::filesystem::path& root, bool is_v2) {
  for (const std::string& line : lines_of_system_file(root / "proc/self/cgroup")) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() >= 3 && (is_v2 ? fields[1].empty() : lists_memory(fields[1])))
      return line.substr(fields[0].size() + fields[1].size() + 2);
  }
  return "/";
}

/// Returns the number after `prefix` in a line of the file. For no limit, v2 writes "max" and v1 nearly 2⁶³.
double limit_in(const std::filesystem::path& file, std::string_view prefix = "") {
  for (const std::string& line : lines_of_system_file(file)) {
    if (!line.starts_with(prefix)) continue;
    const double bytes = parse_number(line.substr(prefix.size())).value_or(0);
    if (bytes > 0 && bytes < 0x1p62) return bytes;
  }
  return kNoMemoryLimit;
}

/// Under v1, the statistics also give the limit of ancestors that a container cannot see.
double limit_of_group(const std::filesystem::path& folder, bool is_v2) {
  if (is_v2) return limit_in(folder / "memory.max");
  return std::min(limit_in(folder / "memory.limit_in_bytes"),
                  limit_in(folder / "memory.stat", "hierarchical_memory_limit "));
}

}  // namespace

double cgroup_memory_limit(const std::filesystem::path& root) {
  double least = kNoMemoryLimit;
  for (const CgroupMount& mount : cgroup_mounts(root)) {
    std::filesystem::path folder = root / mount.point.relative_path();
    least = std::min(least, limit_of_group(folder, mount.is_v2));
    for (const std::filesystem::path& name : own_cgroup(root, mount.is_v2).lexically_relative(mount.group)) {
      if (name == "..") break;  // The group does not lie below this mount.
      folder /= name;
      least = std::min(least, limit_of_group(folder, mount.is_v2));
    }
  }
  return least;
}

}  // namespace geodesic::internal
