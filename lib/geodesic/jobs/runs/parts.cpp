// Writes one part of a frame, and merges the parts.
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/jobs/files/frame_files.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/jobs/files/part_files.h"
#include "geodesic/jobs/runs/file_request.h"
#include "geodesic/jobs/runs/frame_steps.h"
#include "geodesic/jobs/runs/statistics.h"

namespace geodesic::internal {

void render_one_part(const SceneSettings& scene, const FileRequest& request, std::optional<int> frame,
                     Shard shard) {
  const Stopwatch stopwatch;
  if (request.outputs.size() != 1)
    throw Error("--shard: a part of one frame is one file; give one -o PART.exr");
  const std::filesystem::path pattern = frame ? frame_path(request.outputs[0], *frame) : request.outputs[0];
  const std::filesystem::path path = fill_placeholder(pattern, "{shard}", std::to_string(shard.index));
  check_part_output(scene, shard, path);
  if (request.shard == "auto" && path == pattern)
    throw Error("{}: each rank needs a file of its own; put {{shard}} in the name", path.string());
  Statistics statistics;
  std::string failure;
  if (request.resume) remove_stale_temporaries({path});
  if (!request.resume || !is_finished_part(scene, shard, path)) {
    Run run = request.run;
    run.on_progress = request.report.still_progress;
    const Rendering part = render_part(scene, run, shard);
    const Paths paths = output_paths_for(part, {path});
    throw_if_cancelled();
    save_part(part, shard, paths[0]);
    statistics.add(part);
    if (part.failed_rays > 0) failure = failure_message(part, paths);
  }
  if (request.wants_statistics()) request.report.statistics(statistics.line(request.run, stopwatch));
  if (!failure.empty()) throw Error("{}: {}", scene.name(), failure);
}

void merge_to_files(const Paths& parts, const FileRequest& request) {
  const Stopwatch stopwatch;
  if (request.outputs.empty() && !request.wants_statistics())
    throw Error("nothing to write; add -o FILE, as in -o frame.png");
  if (parts.empty()) throw Error("cannot merge: there are no parts");
  const PartSet set = gather_parts(parts);
  std::vector<FileRole> inputs = set.scene.input_files();
  for (const std::filesystem::path& part : parts) inputs.push_back({part, "a part"});
  FilePlan plan(inputs);
  for (const std::filesystem::path& path : request.outputs)
    check_target(set.scene, path, "the output " + path.string(), plan);
  Rendering rendering = merge_parts(set, request.run);
  if (wants_measurement(set.scene, request.outputs, request.wants_statistics()))
    add_measurement(rendering, request.run);
  const Paths written = output_paths_for(rendering, request.outputs);
  FilePlan(inputs).add_outputs(written);
  for (const std::string& warning : save(rendering, written, request.run.threads))
    request.report.warn(warning);
  if (request.wants_statistics()) {
    Statistics statistics;
    statistics.add(rendering);
    request.report.statistics(statistics.line(request.run, stopwatch));
  }
  if (rendering.failed_rays > 0) throw Error("{}", failure_message(rendering, written));
}

}  // namespace geodesic::internal
