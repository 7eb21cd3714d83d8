// The steps that every job takes for one picture, whether it is a still, a frame or a preview.
#pragma once

#include "geodesic/jobs/files/sky_exports.h"
#include "geodesic/jobs/rendering/render_scene.h"

namespace geodesic::internal {

/// Whether the files or the statistics need the scene measured in double precision too.
bool wants_measurement(const SceneSettings& scene, const Paths& paths, bool statistics);

/// Renders the scene or a region of it, and measures a whole one if `measures` is set. `show` receives the
/// fraction of all this work that is done.
Rendering render_and_measure(const SceneSettings& scene, Run run, const std::optional<Tile>& region,
                             bool measures, const std::function<void(double)>& show);

/// Adds an output to the plan, with a file for each face if it has {face}. Throws if it could not be written,
/// could not hold the scene's result, or is an input or another output.
void check_target(const SceneSettings& scene, const std::filesystem::path& path, const std::string& role,
                  FilePlan& plan);

/// Returns the paths to write a rendering to. A rendering with failed rays is kept for inspection but must
/// not replace a good one, so a.png becomes a.failed.png.
Paths output_paths_for(const Rendering& rendering, Paths paths);
/// Returns the error message for a rendering with failed rays that has been written to `paths`.
std::string failure_message(const Rendering& rendering, const Paths& paths);

}  // namespace geodesic::internal
