// Compares a candidate picture with a reference picture or scene, as the command `diff` does. Call these
// functions within `with_threads`.
#pragma once

#include <filesystem>

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/render/tracing/run.h"
#include "geodesic/verify/diff/comparison.h"
#include "geodesic/verify/diff/diff_settings.h"

namespace geodesic::internal {

/// Reads a picture file, or a file of raw floats whose size and channels are in `settings`.
StoredImage read_for_diff(const std::filesystem::path& path, const DiffSettings& settings);

/// Compares two pictures. If `scene` is not null, errors are also reported for each of its regions, such as
/// the shadow.
Diff diff_images(const StoredImage& reference, const StoredImage& candidate, const DiffSettings& settings,
                 const SceneSettings* scene, const Run& run);

/// Does the same for a candidate that another program made of the scene. It also grades the candidate, and
/// notes what a pass leaves untested.
Diff diff_candidate(const StoredImage& reference, const StoredImage& candidate, const DiffSettings& settings,
                    const SceneSettings& scene, const Run& run);

Diff diff_files(const std::filesystem::path& reference, const std::filesystem::path& candidate,
                const DiffSettings& settings, const Run& run);

/// Renders the scene at the candidate's size, and compares the two. Error messages call the scene `name`.
/// It does not fit the scene; see fit/fit_scene.h.
Diff diff_scene(const SceneSettings& scene, const std::string& name, const StoredImage& candidate,
                const DiffSettings& settings, const Run& run);

}  // namespace geodesic::internal
