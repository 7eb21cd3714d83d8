// Renders a scene into files, as `render-blackhole render` and `merge` do: stills, batches of seeds, films
// and parts of frames. Link with geodesic::geodesic.
#pragma once

#include <filesystem>
#include <string>

#include "geodesic/api/job.h"

namespace geodesic {

/// Consecutive whole numbers. Both ends are included.
struct NumberRange {
  int first = 0;
  int last = 0;
};

struct FileProgress {
  enum class Task { still, frames, video };

  Task task = Task::still;
  double done = 0;  ///< The share of the task that is done.
  /// If the task is frames, these are the frame being rendered and the number that the job asks for.
  int frame = 0;
  int frame_count = 0;
};

/// How a job that writes files reports to its caller. Any of these may be left empty.
struct FileCallbacks {
  std::function<void(const FileProgress&)> on_progress = {};
  std::function<void(const std::string&)> on_warning = {};
  /// Gets what is worth knowing but needs no action, such as the number of frames that were skipped.
  std::function<void(const std::string&)> on_note = {};
  /// Gets the lines of JSON that `--stats` prints. With this set, the scene is rendered even without outputs.
  std::function<void(const std::string&)> on_statistics = {};
};

/// The members are the flags of the same names.
struct FileJob {
  Scene scene;
  std::vector<std::filesystem::path> outputs = {};
  Options options = {};

  std::optional<NumberRange> frames = {};
  std::optional<std::string> shard = {};  ///< It is "K/N" or "auto".
  bool resume = false;
  /// These two are for stills, so they exclude the three above.
  std::optional<NumberRange> seeds = {};
  std::optional<std::filesystem::path> manifest = {};

  FileCallbacks callbacks = {};
  /// A requested stop makes `run` throw Cancelled. Finished frames are kept, and no other file is changed.
  std::stop_token stop_token = {};
  std::optional<Region> region = {};

  void run() const;
};

/// Joins all the parts that shards of one frame have written, post-processes the frame, and writes it.
void merge_parts(const std::vector<std::filesystem::path>& parts,
                 const std::vector<std::filesystem::path>& outputs, const Options& options = {},
                 const FileCallbacks& callbacks = {});

}  // namespace geodesic
