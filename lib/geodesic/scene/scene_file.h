// Reads scenes from JSON text, and writes scenes, their schema and their reference page as text. This header
// does not expose the JSON library.
#pragma once

#include <filesystem>

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

inline constexpr std::size_t kMaxSceneBytes = std::size_t{4} << 20U;

/// This top-level key names the folder that a scene's paths count from, if that is not the scene's own.
inline constexpr const char* kAssetFolderKey = "asset_folder";

/// A change to a scene, made before it is checked.
struct Override {
  std::string assignment;    ///< KEY.PATH=VALUE, where VALUE is JSON or else a plain string.
  std::string origin;        ///< The name of this change in error messages.
  bool is_from_set = false;  ///< Whether the user has named the key, and should be told if it has no effect.
};

/// Makes an override from each argument of `--set`.
std::vector<Override> overrides_of(const std::vector<std::string>& assignments);

/// Reads and checks a scene. Error messages call the text `source`, and the files that it names are relative
/// to `folder`.
SceneSettings parse_scene(std::string text, const std::string& source,
                          const std::vector<Override>& overrides = {},
                          const std::filesystem::path& folder = {});
/// Does the same for text that comes from `file`.
SceneSettings parse_scene_of_file(std::string text, const std::string& source,
                                  const std::vector<Override>& overrides, const std::filesystem::path& file);
/// Reads a JSON file, or the shipped scene of that name.
SceneSettings read_scene_file(const std::filesystem::path& path, const std::vector<Override>& overrides = {});

/// Returns the scene that its own text would give with these further arguments of `--set`.
SceneSettings with_assignments(const SceneSettings& scene, const std::vector<std::string>& assignments);

/// Whether the path's extension is that of a JSON scene.
bool is_scene_file(const std::filesystem::path& path);

/// Writes every key with its value, as one line of ASCII that reads back as the same scene.
std::string scene_json(const SceneSettings& scene);
/// Does the same for a scene that will be stored in `file`. If the scene names files, `asset_folder` is
/// added, which leads to them from there.
std::string scene_json_for(const SceneSettings& scene, const std::filesystem::path& file);
/// Writes only the keys that were given, with an absolute `asset_folder` if the scene names files.
std::string portable_given_json(const SceneSettings& scene);
/// Returns a stored scene without its `asset_folder`, as scene_json gives it. Text that is not JSON is
/// unchanged.
std::string without_asset_folder(const std::string& text);
/// Writes the scene for people to read, with an `asset_folder` that counts from the working directory.
std::string indented_scene_json(const SceneSettings& scene);

/// Returns JSON with all the scene's keys and with derived quantities, such as the radius of the horizon.
std::string scene_info(const SceneSettings& scene);

/// Returns the JSON Schema (draft 7) of scene files.
std::string scene_schema();

/// Returns the text of docs/scene-reference.md.
std::string scene_reference();

}  // namespace geodesic::internal
