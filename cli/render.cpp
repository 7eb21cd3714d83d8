#include <numeric>

#include "commands.h"
#include "console.h"
#include "geodesic/core/error.h"
#include "geodesic/core/text.h"
#include "geodesic/pipeline/scene_io.h"
#include "geodesic/pipeline/sky_exports.h"
#include "geodesic/scene/batch_manifest.h"
#include "progress_bar.h"

namespace cli {
namespace {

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

std::string failure_of(const Rendering& rendering, const Paths& paths) {
  const std::vector<std::string> names(paths.begin(), paths.end());
  return fmt::format("{} of {} rays failed; raise solver.max_steps{}", rendering.failed_rays, rendering.rays,
                     paths.empty() ? "" : ". The faulty result is in " + listed(names, "and"));
}

std::vector<int> parse_seeds(const std::string& text) {
  constexpr double kMostSeeds = 1000;
  const std::vector<std::string> parts = split(text, '-');
  const double first = parse_number(parts.front()).value_or(-1);
  const double last = parse_number(parts.back()).value_or(-1);
  if (parts.size() > 2 || first < 0 || last < first || last > 0x1p31 - 2 || last - first >= kMostSeeds ||
      first != std::floor(first) || last != std::floor(last)) {
    throw Error("--seeds {}: expected FIRST-LAST, as in 1-8, with at most {} seeds", printable(text),
                kMostSeeds);
  }
  std::vector<int> seeds(static_cast<std::size_t>(last - first) + 1);
  std::iota(seeds.begin(), seeds.end(), static_cast<int>(first));
  return seeds;
}

/// All the renders of one command. Their files appear together.
class Batch {
 public:
  explicit Batch(const RenderCommand& command) : command_(command), run_(command.how.resolve()) {}

  void add(const Variation& variation) {
    const SceneSettings& scene = variation.scene;
    const Rendering rendering = render(variation);
    const Paths paths = rendering.failed_rays > 0 ? set_aside(variation.paths) : variation.paths;
    for (const std::string& warning : write_outputs(rendering, paths, run_.threads, files_))
      print_message("warning: " + warning);
    if (rendering.print && scene.print.plotter && !command_.quiet) print_message(rendering.print->summary());
    if (command_.stats) stats_ += stats_json(rendering, run_, stopwatch_.seconds());
    if (rendering.failed_rays > 0) failure_ = failure_of(rendering, paths);
    if (!command_.manifest) return;
    entries_.push_back(
        {scene.sky.seed, scene.sky.solo, rendering.rays > 0 ? pixel_hash(rendering.image) : "", {}});
    for (const std::filesystem::path& path : paths)
      std::ranges::copy(face_paths(scene, path), std::back_inserter(entries_.back().files));
  }

  void finish(const SceneSettings& scene) {
    if (const auto& manifest = command_.manifest)
      files_.write(*manifest, batch_manifest(scene_json(scene), entries_,
                                             std::filesystem::path(*manifest).parent_path()));
    files_.commit();
    print_data(stats_);
    if (!failure_.empty()) throw Error("{}: {}", command_.scene.path, failure_);
  }

 private:
  Rendering render(const Variation& variation) const {
    const auto& [scene, paths] = variation;
    if (!command_.stats && std::ranges::all_of(paths, std::bind_front(lists_stars, scene))) {
      Rendering unrendered;
      unrendered.scene = scene;
      return unrendered;
    }
    const bool measures =
        std::ranges::any_of(paths, needs_measurement) ||
        (command_.stats && scene.shows_light() && measures_janskys(scene.world, scene.units));
    return render_with_bar(scene, run_, measures, command_.quiet);
  }

  const RenderCommand& command_;
  Stopwatch stopwatch_;
  Run run_;
  FileTransaction files_;
  std::vector<BatchEntry> entries_;
  std::string stats_, failure_;
};

void check_target(const std::filesystem::path& path, const std::string& scene_path) {
  std::error_code absent;
  if (std::filesystem::equivalent(path, scene_path, absent) && extension_of(path) == ".json")
    throw Error("{}: that would replace the scene", path.string());
}

}  // namespace

Status RenderCommand::run() const {
  Batch batch(*this);
  const SceneSettings settings = scene.open();
  if (outputs.empty() && !stats)
    throw Error("{}: nothing to write; add -o FILE, as in -o plate.png", scene.path);
  if (seeds && !std::holds_alternative<ColorStyle>(settings.style))
    throw Error("--seeds varies the sky, which only the color style shows");
  const std::vector<Variation> variations = variations_of(settings, {outputs.begin(), outputs.end()},
                                                          seeds ? parse_seeds(*seeds) : std::vector<int>());
  for (const Variation& variation : variations) {
    for (const std::filesystem::path& path : variation.paths) {
      check_output(variation.scene, path);
      check_target(path, scene.path);
    }
  }
  if (manifest) {
    check_writable(*manifest);
    check_target(*manifest, scene.path);
  }
  for (const Variation& variation : variations) batch.add(variation);
  batch.finish(settings);
  return Status::done;
}

}  // namespace cli
