#include <numeric>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/jobs/files/batch_manifest.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/jobs/runs/file_request.h"
#include "geodesic/jobs/runs/frame_steps.h"
#include "geodesic/jobs/runs/statistics.h"

namespace geodesic::internal {
namespace {

std::vector<int> seeds_of(const FileRequest& request) {
  if (!request.seeds) return {};
  std::vector<int> seeds(static_cast<std::size_t>(request.seeds->count()));
  std::iota(seeds.begin(), seeds.end(), request.seeds->first);
  return seeds;
}

/// All the renders of one request. Their files appear together.
class Batch {
 public:
  explicit Batch(const FileRequest& request) : request_(request) {}

  void add(const Variation& variation) {
    const SceneSettings& scene = variation.scene;
    const Rendering rendering = render(variation);
    const Paths paths = output_paths_for(rendering, variation.paths);
    for (const std::string& warning : write_outputs(rendering, paths, request_.run.threads, files_))
      request_.report.warn(warning);
    if (rendering.print && scene.print.plotter) request_.report.note(rendering.print->summary());
    if (request_.wants_statistics()) {
      Statistics statistics;
      statistics.add(rendering);
      statistics_ += statistics.line(request_.run, stopwatch_);
    }
    if (rendering.failed_rays > 0) failure_ = failure_message(rendering, paths);
    if (!request_.manifest) return;
    entries_.push_back(
        {scene.sky.seed, scene.sky.solo, rendering.rays > 0 ? pixel_hash(rendering.image) : "", {}});
    for (const std::filesystem::path& path : paths)
      std::ranges::copy(files_of(scene, path), std::back_inserter(entries_.back().files));
  }

  void finish(const SceneSettings& scene) {
    if (const auto& manifest = request_.manifest)
      files_.write(*manifest,
                   batch_manifest(scene_json_for(scene, *manifest), entries_, manifest->parent_path()));
    throw_if_cancelled();
    files_.commit();
    if (request_.wants_statistics()) request_.report.statistics(statistics_);
    if (!failure_.empty()) throw Error("{}: {}", scene.name(), failure_);
  }

 private:
  Rendering render(const Variation& variation) const {
    const auto& [scene, paths] = variation;
    if (!request_.wants_statistics() && std::ranges::none_of(paths, std::bind_front(needs_rays, scene))) {
      Rendering unrendered;
      unrendered.scene = scene;
      return unrendered;
    }
    return render_and_measure(scene, request_.run, request_.region,
                              wants_measurement(scene, paths, request_.wants_statistics()),
                              request_.report.still_progress);
  }

  const FileRequest& request_;
  Stopwatch stopwatch_;
  FileTransaction files_;
  std::vector<BatchEntry> entries_;
  std::string statistics_, failure_;
};

}  // namespace

void render_stills(const SceneSettings& scene, const FileRequest& request) {
  Batch batch(request);
  if (request.seeds && !scene.style->info().shows_sky)
    throw Error("--seeds varies the sky, which only the color style shows");
  const std::vector<Variation> variations = variations_of(scene, request.outputs, seeds_of(request));
  FilePlan plan(scene.input_files());
  for (const Variation& variation : variations) {
    for (const std::filesystem::path& path : variation.paths)
      check_target(variation.scene, path, "the output " + path.string(), plan);
  }
  if (request.manifest) {
    check_writable(*request.manifest);
    plan.add_output(*request.manifest, "the manifest");
  }
  for (const Variation& variation : variations) batch.add(variation);
  batch.finish(scene);
}

}  // namespace geodesic::internal
