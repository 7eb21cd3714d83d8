// The parts of reading a scene that need the image codecs, which the `scene` layer cannot use.
#pragma once

#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {

/// Whether the path's extension is that of a picture, FITS included.
bool is_picture_file(const std::filesystem::path& path);

/// Returns the text of a JSON file, or that of the scene embedded in a picture.
std::string read_scene_text(const std::filesystem::path& path);

/// Reads a JSON file, a shipped scene, or the scene embedded in a picture.
SceneSettings open_scene(const std::filesystem::path& path, const std::vector<Override>& overrides = {});

/// Throws unless every picture that the scene names can be decoded, and every dump can be read.
void check_named_files(SceneSettings scene);

}  // namespace geodesic::internal
