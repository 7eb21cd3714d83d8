// Finds the example scenes that are installed with the program, which can be named in place of a file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace geodesic::internal {

/// Returns the folder of the shipped scenes: that of the Python package, or of the running program's build or
/// installation, or else that of the library's installation.
std::filesystem::path shipped_scene_folder();

/// Returns the names of all shipped scenes, sorted.
std::vector<std::string> shipped_scene_names();

std::filesystem::path shipped_scene_file(const std::string& name);
/// Returns the first sentence of a shipped scene's opening comment.
std::string shipped_scene_summary(const std::string& name);

/// Returns the file that `name` stands for where a scene is expected. That is `folder / name`, unless there
/// is no such file and a shipped scene has this name.
std::filesystem::path find_scene(const std::filesystem::path& name, const std::filesystem::path& folder = {});

/// If `folder` could lead into the shipped scenes of some installation, returns that folder in this one.
std::optional<std::filesystem::path> among_shipped_scenes(const std::filesystem::path& folder);

/// Throws if there is no such file, but a shipped scene with a similar name.
void suggest_shipped_scene(const std::filesystem::path& path);

}  // namespace geodesic::internal
