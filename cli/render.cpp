#include "commands.h"
#include "console.h"
#include "geodesic/core/error.h"
#include "geodesic/core/text.h"
#include "geodesic/pipeline/scene_io.h"
#include "progress_bar.h"

namespace cli {
namespace {

using Paths = std::vector<std::filesystem::path>;

Rendering render_with_bar(const SceneSettings& scene, Run run, bool measures, bool quiet) {
  ProgressBar bar(!quiet);
  run.on_progress = [&](double done) { bar.show(measures ? done / 2 : done); };
  Rendering rendering = render_scene(scene, run);
  run.on_progress = [&](double done) { bar.show((1 + done) / 2); };
  if (measures) add_measurement(rendering, run);
  return rendering;
}

/// A picture with failed rays is kept for inspection, but replaces no good one: a.png becomes a.failed.png.
Paths set_aside(Paths paths) {
  for (std::filesystem::path& path : paths) path.replace_extension(".failed" + path.extension().string());
  return paths;
}

/// The members that only some scenes have.
std::string further_stats(const Rendering& rendering) {
  std::string text;
  if (const auto& print = rendering.print; print && print->settings.plotter)
    text += fmt::format(R"(, "dots": {}, "travel_mm": {:.1f})", print->dot_count(), print->travel());
  if (rendering.measurement && rendering.measurement->total_flux_jy) {
    const double total = *rendering.measurement->total_flux_jy;
    text += R"(, "total_flux_jy": )" + (std::isnan(total) ? "null" : fmt::format("{}", total));
  }
  return text;
}

std::string stats_json(const Rendering& rendering, const Run& run, double total_seconds) {
  return fmt::format(R"({{"rays": {}, "failed_rays": {}, "trace_seconds": {:.6f}, "total_seconds": {:.6f}, )"
                     R"("threads": {}, "isa": "{}", "pixel_hash": "{}"{}}})"
                     "\n",
                     rendering.rays, rendering.failed_rays, rendering.trace_seconds, total_seconds,
                     run.threads, name_of(run.isa), pixel_hash(rendering.image), further_stats(rendering));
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

  const bool measures = std::ranges::any_of(paths, needs_measurement) ||
                        (stats && settings.shows_light() && measures_janskys(settings.world, settings.units));
  const Rendering rendering = render_with_bar(settings, resolved, measures, quiet);
  if (rendering.failed_rays > 0) paths = set_aside(paths);
  for (const std::string& warning : save(rendering, paths, resolved.threads))
    print_message("warning: " + warning);
  if (rendering.print && settings.print.plotter && !quiet) print_message(rendering.print->summary());
  if (stats) print_data(stats_json(rendering, resolved, stopwatch.seconds()));
  if (rendering.failed_rays > 0) report_failed_rays(rendering, scene.path, paths);
  return Status::done;
}

}  // namespace cli
