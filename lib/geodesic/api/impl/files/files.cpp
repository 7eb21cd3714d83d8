#include "geodesic/api/files.h"

#include "geodesic/api/impl/access.h"
#include "geodesic/api/impl/files/cancelling.h"
#include "geodesic/jobs/runs/file_request.h"

namespace geodesic {
namespace {

std::optional<internal::IndexRange> range_of(const std::optional<NumberRange>& range) {
  return range ? std::optional(internal::IndexRange{range->first, range->last}) : std::nullopt;
}

internal::Reporter reporter_of(const FileCallbacks& callbacks) {
  internal::Reporter reporter = {.statistics = callbacks.on_statistics};
  if (callbacks.on_warning) reporter.warn = callbacks.on_warning;
  if (callbacks.on_note) reporter.note = callbacks.on_note;
  if (const auto& show = callbacks.on_progress) {
    reporter.still_progress = [show](double done) { show({FileProgress::Task::still, done}); };
    reporter.frame_progress = [show](double done, int frame, int count) {
      show({FileProgress::Task::frames, done, frame, count});
    };
    reporter.video_progress = [show](double done) { show({FileProgress::Task::video, done}); };
  }
  return reporter;
}

}  // namespace

void FileJob::run() const {
  internal::FileRequest request = {outputs,
                                   internal::ApiAccess::run_of(options),
                                   reporter_of(callbacks),
                                   range_of(frames),
                                   shard,
                                   resume,
                                   range_of(seeds),
                                   manifest};
  if (region) request.region = {region->x, region->y, region->width, region->height};
  request.run.stop = stop_token;
  internal::with_public_cancelling(
      [&] { render_to_files(internal::ApiAccess::settings_of(scene), request); });
}

void merge_parts(const std::vector<std::filesystem::path>& parts,
                 const std::vector<std::filesystem::path>& outputs, const Options& options,
                 const FileCallbacks& callbacks) {
  internal::merge_to_files(parts, {outputs, internal::ApiAccess::run_of(options), reporter_of(callbacks)});
}

}  // namespace geodesic
