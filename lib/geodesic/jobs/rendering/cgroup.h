// Finds the memory limit of the control group that a container or a batch system has put this process in.
#pragma once

#include <filesystem>

namespace geodesic::internal {

/// Returns the smallest limit in bytes of the process's group and its ancestors, under cgroup v1 or v2. It is
/// infinite if there is none. `root` is the folder that holds `proc` and `sys`.
double cgroup_memory_limit(const std::filesystem::path& root = "/");

}  // namespace geodesic::internal
