// Compares a candidate with a scene, and explains a failure by fitting the scene to it, as `diff --fit` does.
#pragma once

#include "geodesic/verify/compare/diff_files.h"

namespace geodesic::internal {

/// Does what diff_scene does, and then fits the scene if `settings` ask for it. The verdict stays that of the
/// scene as given. Call it within `with_threads`.
Diff diff_and_fit_scene(const SceneSettings& scene, const std::string& name, const StoredImage& candidate,
                        const DiffSettings& settings, const Run& run);

}  // namespace geodesic::internal
