// Decides which file formats a scene can be written in, and writes a rendering to them.
#pragma once

#include <span>

#include "geodesic/base/files/files.h"
#include "geodesic/jobs/rendering/render_scene.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {

bool has_transparent_background(const SceneSettings& scene);

/// Throws if that file could not be written, or its format could not hold the scene's result.
void check_output(const SceneSettings& scene, const std::filesystem::path& path);

/// Whether the scene must be rendered at all for that file.
bool needs_rays(const SceneSettings& scene, const std::filesystem::path& path);

/// Whether the rendering must have its measurement added before that file is saved.
bool needs_measurement(const SceneSettings& scene, const std::filesystem::path& path);
bool is_fits(const std::filesystem::path& path);

/// Returns the files that one output stands for: one for each {face} or {frequency}, or else itself.
std::vector<std::filesystem::path> files_of(const SceneSettings& scene, const std::filesystem::path& path);

/// Returns an 8-bit PNG file without a scene.
std::string png_for_screen(const Rendering& rendering);

/// Writes all the files or none, each in the format of its extension. Returns any warnings.
std::vector<std::string> save(const Rendering& rendering, std::span<const std::filesystem::path> paths,
                              int threads);
/// Does what `save` does, but adds the files to a transaction that the caller commits.
std::vector<std::string> write_outputs(const Rendering& rendering,
                                       std::span<const std::filesystem::path> paths, int threads,
                                       FileTransaction& files);

}  // namespace geodesic::internal
