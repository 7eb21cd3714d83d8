#include "geodesic/jobs/runs/file_request.h"

#include <regex>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/jobs/files/flux_table.h"
#include "geodesic/jobs/files/frame_files.h"
#include "geodesic/jobs/files/system_files.h"
#include "geodesic/jobs/runs/output_key_usage.h"
#include "geodesic/scene/assets.h"
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/unused_key_warnings.h"

namespace geodesic::internal {
namespace {

void check_request(const SceneSettings& scene, const FileRequest& request) {
  if (request.outputs.empty() && !request.wants_statistics())
    throw Error("{}: nothing to write; add -o FILE, as in -o plate.png", scene.name());
  // A program that calls the library gets the same limits and messages as the command line.
  if (const auto& frames = request.frames) parse_frames(fmt::format("{}-{}", frames->first, frames->last));
  if (const auto& seeds = request.seeds) parse_seeds(fmt::format("{}-{}", seeds->first, seeds->last));
  if ((request.seeds || request.manifest) && (request.frames || request.shard || request.resume))
    throw Error("seeds and a manifest are for stills, so they exclude frames, a shard and resuming");
}

/// A region's files hold no scene, so nothing could tell that they are finished, or join them.
void check_region_request(const FileRequest& request, const std::optional<IndexRange>& frames) {
  if (!request.region) return;
  if (request.resume) throw Error("--region: its files hold no scene, so --resume cannot know them");
  if (request.shard && (!frames || frames->count() == 1))
    throw Error("--region: --shard can divide its frames, but not one picture");
  for (const std::filesystem::path& output : request.outputs) {
    if (image_format_of(output) == nullptr || output.string().find("{face}") != std::string::npos)
      throw Error("{}: a region can be written only as one file of pixels, such as .png or .exr",
                  output.string());
  }
}

/// Returns the frames to render, or nothing for a still. A video, a light curve, or a frame number in a
/// file's name, asks for all the frames of the film.
std::optional<IndexRange> frames_wanted(const FileRequest& request, const SceneSettings& scene) {
  const Animation& animation = scene.animation;
  if (request.frames) return request.frames;
  for (const std::filesystem::path& output : request.outputs) {
    if (has_frame_placeholder(output) && !is_video(output) && !animation.is_film())
      request.report.warn(output.string() +
                          " is taken as it stands, since a still has no number; a film needs --frames");
    const bool is_light_curve = is_flux_table(scene, output) && animation.frame_count() && !animation.time;
    if (!is_video(output) && !is_light_curve && !(has_frame_placeholder(output) && animation.is_film()))
      continue;
    if (request.seeds || request.manifest)
      throw Error("{}: --seeds and --manifest are for stills", output.string());
    if (!animation.frame_count())
      throw Error("{}: a film needs a length; add --frames 1-90, or set animation.duration", output.string());
    if (animation.frame_count() > Animation::kMaxFrames)
      throw Error("{}: {} frames are past the limit of {}; raise animation.speed, or add --frames",
                  output.string(), *animation.frame_count(), Animation::kMaxFrames);
    return IndexRange{1, *animation.frame_count()};
  }
  return std::nullopt;
}

/// Warns of requests that are valid, but probably do not do what was meant.
void warn_of_likely_mistakes(const SceneSettings& scene, const FileRequest& request) {
  static const std::regex kPlaceholder(R"(\{[a-zA-Z]{1,12}\})");
  const std::vector<std::string> placeholders = {"{face}", "{frequency}", "{layer}", "{seed}", "{shard}"};
  for (const std::filesystem::path& output : request.outputs) {
    std::smatch match;
    if (std::regex_search(output.native(), match, kPlaceholder) &&
        std::ranges::count(placeholders, match.str()) == 0)
      request.report.warn(fmt::format("{}: {} is not filled in; {}", output.string(), match.str(),
                                      suggestion(match.str(), placeholders)));
    if (count_frame_placeholders(output) > 1 && !is_video(output) &&
        (request.frames || scene.animation.is_film()))
      request.report.warn(fmt::format("{}: it has several places for the frame's number, so frame 1 is {}",
                                      output.string(), frame_path(output, 1).string()));
  }
  for (const std::string& warning : asset_warnings(scene)) request.report.warn(warning);
  for (const std::string& warning : unused_key_warnings(scene, keys_unused_by(request, scene)))
    request.report.warn(warning);
  const auto length = scene.animation.frame_count();
  if (request.frames && length && request.frames->last > *length && !scene.animation.loop)
    request.report.warn(fmt::format("--frames: the film ends with frame {}", *length));
}

void render_as_requested(const SceneSettings& scene, const FileRequest& request) {
  throw_if_cancelled();
  const Shard shard = request.shard ? parse_shard(*request.shard) : Shard();
  check_request(scene, request);
  const std::optional<IndexRange> frames = frames_wanted(request, scene);
  check_region_request(request, frames);
  if (shard.index == 0) {
    warn_of_likely_mistakes(scene, request);
    for (const std::string& line : event_log(scene)) request.report.note(line);
  }
  const bool preloads = request.run.threads > 1 && std::ranges::any_of(request.outputs, needs_codecs);
  const std::jthread loader = preloads ? load_codecs_in_background() : std::jthread();
  if (request.shard && !frames) {
    render_one_part(scene, request, std::nullopt, shard);
  } else if (request.shard && frames->count() == 1) {
    render_one_part(at_frame(scene, frames->first), request, frames->first, shard);
  } else if (frames || request.resume) {
    render_film(scene, request, frames, shard);
  } else {
    render_stills(scene, request);
  }
}

}  // namespace

void render_to_files(const SceneSettings& scene, const FileRequest& request) {
  with_threads(
      request.run.threads, [&] { render_as_requested(scene, request); }, request.run.stop);
}

}  // namespace geodesic::internal
