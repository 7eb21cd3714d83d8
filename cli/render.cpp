#include "commands.h"
#include "console.h"
#include "geodesic/core/error.h"
#include "geodesic/core/text.h"
#include "geodesic/pipeline/scene_io.h"
#include "progress_bar.h"

namespace cli {
namespace {

using Paths = std::vector<std::filesystem::path>;

Rendering render_with_bar(const SceneSettings& scene, Run run, bool quiet) {
  ProgressBar bar(!quiet);
  run.on_progress = [&bar](double done) { bar.show(done); };
  return render_scene(scene, run);
}

/// A picture with failed rays is kept for inspection, but replaces no good one: a.png becomes a.failed.png.
Paths set_aside(Paths paths) {
  for (std::filesystem::path& path : paths) path.replace_extension(".failed" + path.extension().string());
  return paths;
}

std::string stats_json(const Rendering& rendering, const Run& run, double total_seconds) {
  return fmt::format(R"({{"rays": {}, "failed_rays": {}, "trace_seconds": {:.6f}, "total_seconds": {:.6f}, )"
                     R"("threads": {}, "isa": "{}", "pixel_hash": "{}"}})"
                     "\n",
                     rendering.rays, rendering.failed_rays, rendering.trace_seconds, total_seconds,
                     run.threads, name_of(run.isa), pixel_hash(rendering.image));
}

[[noreturn]] void report_failed_rays(const Rendering& rendering, const std::string& source,
                                     const Paths& paths) {
  const std::vector<std::string> names(paths.begin(), paths.end());
  throw Error("{}: {} of {} rays failed; raise solver.max_steps{}", source, rendering.failed_rays,
              rendering.rays, paths.empty() ? "" : ". The faulty result is in " + listed(names, "and"));
}

}  // namespace

Status RenderCommand::run() const {
  const Stopwatch stopwatch;
  const SceneSettings settings = scene.open();
  if (outputs.empty() && !stats)
    throw Error("{}: nothing to write; add -o FILE, as in -o plate.png", scene.path);
  const Run resolved = how.resolve();
  Paths paths(outputs.begin(), outputs.end());
  for (const std::filesystem::path& path : paths) check_output(settings, path);

  const Rendering rendering = render_with_bar(settings, resolved, quiet);
  if (rendering.failed_rays > 0) paths = set_aside(paths);
  for (const std::string& warning : save(rendering, paths, resolved.threads))
    print_message("warning: " + warning);
  if (stats) print_data(stats_json(rendering, resolved, stopwatch.seconds()));
  if (rendering.failed_rays > 0) report_failed_rays(rendering, scene.path, paths);
  return Status::done;
}

}  // namespace cli
