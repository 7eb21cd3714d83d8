#include "geodesic/jobs/runs/frame_steps.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {

bool wants_measurement(const SceneSettings& scene, const Paths& paths, bool statistics) {
  return std::ranges::any_of(
             paths, [&](const std::filesystem::path& path) { return needs_measurement(scene, path); }) ||
         (statistics && scene.style->info().shows_flux && measures_janskys(scene.world, scene.units));
}

Rendering render_and_measure(const SceneSettings& scene, Run run, const std::optional<Tile>& region,
                             bool measures, const std::function<void(double)>& show) {
  measures = measures && !region;
  run.on_progress = [&](double done) { show(measures ? done / 2 : done); };
  Rendering rendering = render_region(scene, run, region);
  run.on_progress = [&](double done) { show((1 + done) / 2); };
  if (measures) add_measurement(rendering, run);
  return rendering;
}

void check_target(const SceneSettings& scene, const std::filesystem::path& path, const std::string& role,
                  FilePlan& plan) {
  check_output(scene, path);
  for (const std::filesystem::path& file : files_of(scene, path)) plan.add_output(file, role);
}

Paths output_paths_for(const Rendering& rendering, Paths paths) {
  if (rendering.failed_rays == 0) return paths;
  for (std::filesystem::path& path : paths) path.replace_extension(".failed" + path.extension().string());
  return paths;
}

std::string failure_message(const Rendering& rendering, const Paths& paths) {
  const std::vector<std::string> names(paths.begin(), paths.end());
  return failed_rays_message(rendering.failed_rays, rendering.rays) +
         (paths.empty() ? "" : ". The faulty result is in " + listed(names, "and"));
}

}  // namespace geodesic::internal
