#include "geodesic/base/core/error.h"
#include "geodesic/base/core/stopwatch.h"
#include "geodesic/jobs/files/frame_files.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/jobs/rendering/draft.h"
#include "geodesic/jobs/runs/file_request.h"
#include "geodesic/jobs/runs/frame_steps.h"
#include "geodesic/jobs/runs/output_key_usage.h"
#include "geodesic/scene/assets.h"
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/unused_key_warnings.h"

namespace geodesic::internal {
namespace {

constexpr int kPreviewSide = 640;

SceneSettings preview_of(SceneSettings scene, bool keeps_size) {
  scene = quickly_sampled(std::move(scene));
  ImageSettings& image = scene.image;
  const Frame frame = scene.frame();
  const double shrink =
      keeps_size ? 1 : std::min(1.0, 1.0 * kPreviewSide / std::max(frame.width, frame.height));
  for (int* side : {&image.width, &image.height})
    *side = std::max(static_cast<int>(round(*side * shrink)), 1);
  return scene;
}

}  // namespace

void render_preview(const SceneSettings& scene, const FileRequest& request, bool keeps_size) {
  const Stopwatch stopwatch;
  const auto& frames = request.frames;
  const SceneSettings preview = preview_of(frames ? at_frame(scene, frames->first) : scene, keeps_size);
  Paths paths;
  FilePlan plan(scene.input_files());
  for (const std::filesystem::path& output : request.outputs)
    check_target(preview, paths.emplace_back(frames ? frame_path(output, frames->first) : output),
                 "the output " + output.string(), plan);
  for (const std::string& warning : asset_warnings(scene)) request.report.warn(warning);
  for (const std::string& warning : unused_key_warnings(scene, keys_unused_by(request, scene)))
    request.report.warn(warning);
  const Rendering rendering =
      render_and_measure(preview, request.run, std::nullopt, wants_measurement(preview, paths, false),
                         request.report.still_progress);
  paths = output_paths_for(rendering, paths);
  for (const std::string& warning : save(rendering, paths, request.run.threads)) request.report.warn(warning);
  if (rendering.failed_rays > 0) throw Error("{}", failure_message(rendering, paths));
  request.report.note(fmt::format("{}: preview in {:.2f} s", paths.at(0).string(), stopwatch.seconds()));
}

}  // namespace geodesic::internal
