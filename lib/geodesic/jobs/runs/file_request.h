// The whole job of turning a scene into files: stills, batches of seeds, films, and parts of one frame.
#pragma once

#include "geodesic/jobs/files/sky_exports.h"
#include "geodesic/jobs/runs/work_ranges.h"
#include "geodesic/render/tracing/run.h"

namespace geodesic::internal {

/// The callbacks that receive a job's messages and progress. By default they do nothing.
struct Reporter {
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  std::function<void(const std::string&)> note = [](const std::string&) {};
  /// This receives lines of JSON. Statistics cost time, so they are gathered only if it is set.
  std::function<void(const std::string&)> statistics = {};
  /// Each of these receives the fraction of its task that is done.
  std::function<void(double)> still_progress = [](double) {};
  std::function<void(double, int frame, int frame_count)> frame_progress = [](double, int, int) {};
  std::function<void(double)> video_progress = [](double) {};
};

/// The files to write and how to write them. The last six members stand for the command-line flags of the
/// same names.
struct FileRequest {
  Paths outputs;
  Run run;
  Reporter report = {};
  std::optional<IndexRange> frames = {};
  std::optional<std::string> shard = {};
  bool resume = false;
  std::optional<IndexRange> seeds = {};
  std::optional<std::filesystem::path> manifest = {};
  std::optional<Tile> region = {};

  bool wants_statistics() const { return static_cast<bool>(report.statistics); }
};

/// Chooses among the three functions below. If rays fail, it writes NAME.failed.EXT and then throws.
void render_to_files(const SceneSettings& scene, const FileRequest& request);

/// Renders one still for each seed and each layer that the outputs ask for. All the files are written or
/// none.
void render_stills(const SceneSettings& scene, const FileRequest& request);
/// Renders the shard's frames one by one, and then encodes any videos. Without `frames`, it renders the scene
/// once, at its own time.
void render_film(const SceneSettings& scene, const FileRequest& request, std::optional<IndexRange> frames,
                 Shard shard);
/// Renders the shard's rows of one frame, and writes them as a part for merge_to_files.
void render_one_part(const SceneSettings& scene, const FileRequest& request, std::optional<int> frame,
                     Shard shard);

void merge_to_files(const Paths& parts, const FileRequest& request);

/// Renders one picture quickly, without motion blur or extra samples. Unless `keeps_size` is set, it is also
/// made small. The request's first frame is taken, if it has frames.
void render_preview(const SceneSettings& scene, const FileRequest& request, bool keeps_size);

}  // namespace geodesic::internal
