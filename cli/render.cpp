// The commands `render` and `merge`.
#include <fmt/core.h>

#include "commands.h"
#include "console.h"
#include "geodesic/jobs/runs/work_ranges.h"
#include "interrupts.h"
#include "progress_bar.h"

namespace cli {
namespace {

using geodesic::FileProgress;

/// Shows a job's progress and messages on the terminal. The bar is wiped before anything else is printed.
class JobConsole {
 public:
  JobConsole(bool quiet, bool statistics) : quiet_(quiet), statistics_(statistics) {}

  geodesic::FileCallbacks callbacks() {
    geodesic::FileCallbacks result = {
        .on_progress = [this](const FileProgress& progress) { show(progress); },
        .on_warning = [this](const std::string& text) { say("warning: " + text); }};
    if (!quiet_) result.on_note = [this](const std::string& text) { say(text); };
    if (statistics_) {
      result.on_statistics = [this](const std::string& lines) {
        bar_.wipe();
        print_data(lines);
      };
    }
    return result;
  }

 private:
  void show(const FileProgress& progress) {
    if (progress.task != last_.task || progress.done < last_.done - 1e-6) bar_.restart();
    last_ = progress;
    const bool is_film = progress.task == FileProgress::Task::frames;
    if (progress.frame_count > 1)
      say_on_interrupt("stopped; the finished frames are kept, and --resume goes on from them");
    if (quiet_) return;
    bar_.show(progress.done, is_film ? fmt::format("frame {}", progress.frame)
                             : progress.task == FileProgress::Task::video ? "encoding"
                                                                          : "");
  }

  void say(const std::string& text) {
    bar_.wipe();
    print_message(text);
  }

  bool quiet_, statistics_;
  ProgressBar bar_;
  FileProgress last_;
};

std::optional<geodesic::NumberRange> range_of(const std::optional<std::string>& text,
                                              IndexRange (*parse)(const std::string&)) {
  if (!text) return std::nullopt;
  const IndexRange range = parse(*text);
  return geodesic::NumberRange{range.first, range.last};
}

std::optional<geodesic::Region> region_of(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const Tile tile = parse_region(*text);
  return geodesic::Region{tile.left, tile.top, tile.width, tile.height};
}

}  // namespace

Status RenderCommand::run() const {
  if (watch) watch_scene(*this);
  JobConsole console(quiet, stats);
  const geodesic::FileJob job = {.scene = scene.open(),
                                 .outputs = {outputs.begin(), outputs.end()},
                                 .options = how.resolve(),
                                 .frames = range_of(frames, parse_frames),
                                 .shard = shard,
                                 .resume = resume,
                                 .seeds = range_of(seeds, parse_seeds),
                                 .manifest = manifest,
                                 .callbacks = console.callbacks(),
                                 .region = region_of(region)};

  job.run();
  return Status::done;
}

Status MergeCommand::run() const {
  JobConsole console(true, stats);
  geodesic::merge_parts({parts.begin(), parts.end()}, {outputs.begin(), outputs.end()}, how.resolve(),
                        console.callbacks());
  return Status::done;
}

}  // namespace cli
