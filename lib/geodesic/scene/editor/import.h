#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace geodesic::internal {

struct ImportedScene {
  std::string json;
  std::vector<std::string> warnings;
};

/// From a Skybox Editor file of version 2. Paths in the result are relative to `target_folder`.
ImportedScene import_editor_scene(const std::filesystem::path& path,
                                  const std::filesystem::path& target_folder);

}  // namespace geodesic::internal
