// Renders a film. Each frame is written as soon as it is done, so that the job can be stopped and resumed.
// Videos are then encoded from the frame files.
#include <set>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/frame_cache.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/files/folder_lock.h"
#include "geodesic/io/video/checksum.h"
#include "geodesic/jobs/banner/banner_file.h"
#include "geodesic/jobs/files/flux_table.h"
#include "geodesic/jobs/files/frame_files.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/jobs/files/system_files.h"
#include "geodesic/jobs/runs/file_request.h"
#include "geodesic/jobs/runs/frame_steps.h"
#include "geodesic/jobs/runs/statistics.h"
#include "geodesic/scene/scene_at_time.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

bool can_feed_video(const fs::path& path) {
  return holds_scene(path) && !is_fits(path) && path.string().find("{face}") == std::string::npos;
}

class Film {
 public:
  Film(const FileRequest& request, SceneSettings scene, std::optional<IndexRange> range, Shard shard)
      : request_(request),
        scene_(std::move(scene)),
        is_numbered_(range),
        range_(range.value_or(IndexRange{1, 1})),
        shard_(shard),
        run_(request.run) {
    for (const fs::path& output : request.outputs) list_for(output).push_back(output);
    if (range_.count() > 1) run_.cache = &cache_;
    if (videos_.empty()) return;
    if (const auto source = std::ranges::find_if(patterns_, can_feed_video); source != patterns_.end()) {
      video_source_ = *source;
    } else {
      temporary_folder_ = videos_.front().string() + ".frames";
      video_source_ = temporary_folder_ / "######.png";
    }
  }

  void check() const {
    check_light_curves();
    for (const fs::path& pattern : patterns_) {
      check_output(scene_of(range_.first), path_of(pattern, range_.first));
      if (range_.count() > 1 && !has_frame_placeholder(pattern))
        throw Error("{}: {} frames need a number in the file's name, as in frame-####{}", pattern.string(),
                    range_.count(), pattern.extension().string());
      if (pattern.string().find("{layer}") != std::string::npos ||
          pattern.string().find("{seed}") != std::string::npos)
        throw Error("{}: {{layer}} and {{seed}} are for stills", pattern.string());
    }
    if (request_.resume && videos_.empty() && std::ranges::none_of(patterns_, holds_scene))
      throw Error(
          "--resume knows finished frames by the scene that they hold; add a .png, .exr or .fits output");
    if (!videos_.empty() && shard_.count > 1)
      throw Error(
          "{}: a shard cannot write a video; shard the numbered frames, then run again with --resume and the "
          "video",
          videos_.front().string());
    check_files();
    for (const fs::path& video : videos_) check_video(video_of(scene_, video, range_.first, 1));
  }

  void render() {
    skip_finished_videos();
    const bool has_pictures = !patterns_.empty() || !videos_.empty() || !light_curves_.empty();
    if (!temporary_folder_.empty()) take_temporary_folder();
    Rendering unrendered;
    unrendered.scene = scene_;
    if (shard_.index == 0)
      std::ranges::for_each(save(unrendered, tables_, run_.threads), request_.report.warn);
    if (!has_pictures && (skipped_ > 0 || !request_.wants_statistics())) return;

    const std::vector<int> frames = unfinished_frames();
    for (const int frame : frames) {
      const auto show = [&](double done) {
        request_.report.frame_progress((rendered_ + done) / static_cast<double>(frames.size()), frame,
                                       range_.count());
      };
      show(0);
      render_frame(frame, show);
      ++rendered_;
    }
  }

  void write_light_curves() const {
    FileTransaction files;
    for (const fs::path& path : light_curves_) files.write(path, flux_table_header(scene_) + flux_rows_);
    files.commit();
  }

  void write_videos() {
    for (const fs::path& path : videos_) {
      Video video = video_of(scene_, path, range_.first, range_.count());
      // A figure's height follows from its layout.
      std::tie(video.width, video.height) = size_of_frame(path_of(video_source_, range_.first));
      write_video(video, [&](int index) {
        throw_if_cancelled();
        request_.report.video_progress(1.0 * index / video.frames);
        return video_frame(scene_of(range_.first + index), path_of(video_source_, range_.first + index),
                           video, run_);
      });
    }
    if (temporary_folder_.empty()) return;
    std::error_code ignored;
    each_frame([&](int frame) { fs::remove(path_of(video_source_, frame), ignored); });
    fs::remove(temporary_folder_, ignored);
  }

  void report_statistics() const {
    if (!request_.wants_statistics()) return;
    request_.report.statistics(statistics_.line(run_, stopwatch_,
                                                {{"frames", rendered_},
                                                 {"skipped_frames", skipped_},
                                                 {"first_frame_seconds", printed_seconds(first_seconds_)}}));
  }

 private:
  Paths& list_for(const fs::path& output) {
    if (is_video(output)) return videos_;
    if (is_system_file(scene_, output) || is_banner(output)) return tables_;
    return is_flux_table(scene_, output) && !has_frame_placeholder(output) ? light_curves_ : patterns_;
  }

  void check_light_curves() const {
    for (const fs::path& path : light_curves_) {
      check_output(scene_of(range_.first), path);
      if (request_.resume || shard_.count > 1)
        throw Error(
            "{}: a light curve needs all its frames in one run, without --resume or --shard; with a number "
            "in its name, as in flux-####.csv, each frame gets a table",
            path.string());
    }
  }

  template <class Visit>
  void each_frame(const Visit& visit) const {
    for (int frame = range_.first; frame <= range_.last; ++frame) {
      if (shard_.has_item(frame - range_.first)) visit(frame);
    }
  }

  SceneSettings scene_of(int frame) const { return is_numbered_ ? at_frame(scene_, frame) : scene_; }
  fs::path path_of(const fs::path& pattern, int frame) const {
    return is_numbered_
               ? fill_placeholder(frame_path(pattern, frame), "{shard}", std::to_string(shard_.index))
               : pattern;
  }

  Paths paths_of(int frame) const {
    Paths paths(patterns_.size());
    std::ranges::transform(patterns_, paths.begin(),
                           [&](const fs::path& pattern) { return path_of(pattern, frame); });
    return paths;
  }

  /// Checks the scene of every frame, and every file that will be written.
  void check_files() const {
    FilePlan plan(scene_.input_files());
    plan.add_outputs(videos_);
    plan.add_outputs(tables_);
    plan.add_outputs(light_curves_);
    each_frame([&](int frame) {
      const SceneSettings scene = scene_of(frame);
      for (const fs::path& pattern : patterns_)
        check_target(scene, path_of(pattern, frame), "a frame of " + pattern.string(), plan);
      if (!temporary_folder_.empty())
        plan.add_output(path_of(video_source_, frame), "a temporary frame of the video");
      if (!videos_.empty() &&
          (scene.image.width != scene_.image.width || scene.image.height != scene_.image.height))
        throw Error("{}: the frames of a video must all have one size", videos_.front().string());
    });
  }

  /// When resuming, skips the job if its only outputs are videos and all are complete. Their temporary frames
  /// have been deleted, so only the videos show that the work is done.
  void skip_finished_videos() {
    const auto is_finished = [&](const fs::path& path) {
      return has_valid_checksum(video_of(scene_, path, range_.first, range_.count()));
    };
    if (!request_.resume || !patterns_.empty() || videos_.empty() ||
        !std::ranges::all_of(videos_, is_finished))
      return;
    request_.report.note(videos_.front().string() + " is finished already");
    skipped_ = range_.count();
    videos_.clear();
    temporary_folder_.clear();
  }

  void take_temporary_folder() {
    if (lock_.emplace(temporary_folder_).is_taken())
      throw Error("{}: another run is writing this video; wait for it, or choose another name",
                  videos_.front().string());
    patterns_.push_back(video_source_);
  }

  std::vector<int> unfinished_frames() {
    std::vector<int> frames;
    std::vector<int> mismatched;
    Paths targets = videos_;
    each_frame([&](int frame) {
      const FrameState state =
          request_.resume ? state_of_frame(scene_of(frame), paths_of(frame)) : FrameState::missing;
      if (state == FrameState::mismatched) mismatched.push_back(frame);
      if (state == FrameState::finished)
        ++skipped_;
      else
        frames.push_back(frame);
      for (const fs::path& path : request_.resume ? paths_of(frame) : Paths())
        std::ranges::copy(files_of(scene_, path), std::back_inserter(targets));
    });
    if (request_.resume) remove_stale_temporaries(targets);
    if (!mismatched.empty())
      request_.report.warn(fmt::format(
          "{} is damaged or from another scene, so its frame is rendered again{}",
          paths_of(mismatched[0])[0].string(),
          mismatched.size() > 1 ? fmt::format("; other such frames: {}", mismatched.size() - 1) : ""));
    if (skipped_ > 0)
      request_.report.note(
          fmt::format("finished frames skipped: {}; left to render: {}", skipped_, frames.size()));
    return frames;
  }

  void render_frame(int frame, const std::function<void(double)>& show) {
    const SceneSettings scene = scene_of(frame);
    const Rendering rendering = render_and_measure(
        scene, run_, request_.region,
        !light_curves_.empty() || wants_measurement(scene, patterns_, request_.wants_statistics()), show);
    if (!light_curves_.empty()) flux_rows_ += flux_table_rows(rendering);
    const Paths paths = output_paths_for(rendering, paths_of(frame));
    for (const std::string& warning : save(rendering, paths, run_.threads)) {
      // Frames repeat their warnings, so each key or file is warned of once, and 20 at most.
      if (warned_.size() < 20 && warned_.insert(warning.substr(0, warning.find(": "))).second)
        request_.report.warn(warning);
    }
    if (request_.wants_statistics()) statistics_.add(rendering);
    if (rendered_ == 0) first_seconds_ = rendering.trace_seconds;
    if (rendering.failed_rays == 0) return;
    report_statistics();
    throw Error("{}: frame {}: {}", scene_.name(), frame, failure_message(rendering, paths));
  }

  const FileRequest& request_;
  Stopwatch stopwatch_;
  SceneSettings scene_;
  bool is_numbered_;
  IndexRange range_;
  Shard shard_;
  FrameCache cache_;
  Run run_;
  Paths patterns_, videos_;
  Paths tables_;        ///< A system's tables and web banners, which are the same for every frame.
  Paths light_curves_;  ///< Tables of the flux, with rows from every frame.
  std::string flux_rows_;
  fs::path video_source_;
  fs::path temporary_folder_;       ///< Holds the frames of a video until it is written, if no output does.
  std::optional<FolderLock> lock_;  ///< Keeps other runs out of that folder.
  Statistics statistics_;
  std::set<std::string> warned_;
  int rendered_ = 0, skipped_ = 0;
  double first_seconds_ = 0;
};

}  // namespace

void render_film(const SceneSettings& scene, const FileRequest& request, std::optional<IndexRange> frames,
                 Shard shard) {
  Film film(request, scene, frames, shard);
  film.check();
  film.render();
  film.write_light_curves();
  film.write_videos();
  film.report_statistics();
}

}  // namespace geodesic::internal
