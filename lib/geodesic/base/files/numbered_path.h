// Names of files that are numbered, such as the frames of a film and the dumps of a simulation.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace geodesic::internal {

/// Whether the file name has a placeholder for the frame number: a run of #, or %d, or a form such as %04d.
bool has_frame_placeholder(const std::filesystem::path& path);
int count_frame_placeholders(const std::filesystem::path& path);
/// Returns `path` with the frame number filled in.
std::filesystem::path frame_path(const std::filesystem::path& path, int frame);

/// Returns the number with which `frame_path` turns `pattern` into a path with this file name, if there is
/// one.
std::optional<int> number_in(const std::filesystem::path& pattern, const std::string& name);

}  // namespace geodesic::internal
