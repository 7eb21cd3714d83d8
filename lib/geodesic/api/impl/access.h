// Lets the library's own sources and its program reach the settings behind the public classes. It is not
// installed.
#pragma once

#include "geodesic/api/scene.h"
#include "geodesic/render/tracing/run.h"

namespace geodesic {
class Picture;
struct Job;
}  // namespace geodesic

namespace geodesic::internal {

struct Rendering;

struct ApiAccess {
  static const SceneSettings& settings_of(const Scene& scene) { return *scene.settings_; }
  static Scene scene_of(const SceneSettings& settings) { return Scene(settings); }

  /// Checks the options. The first can only trace rays; the second has the services of `io` too.
  static Run ray_run_of(const Options& options);
  static Run run_of(const Options& options);

  /// Runs a job, which may reuse what earlier jobs have left in `cache`. That may be null.
  static Picture run_job(const Job& job, FrameCache* cache);
  static const Rendering& rendering_of(const Picture& picture);
};

}  // namespace geodesic::internal
