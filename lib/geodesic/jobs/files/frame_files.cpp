#include "geodesic/jobs/files/frame_files.h"

#include <cassert>
#include <set>

#include "geodesic/base/core/error.h"
#include "geodesic/base/image/picture_tags.h"
#include "geodesic/io/fits/fits_file.h"
#include "geodesic/io/pictures/color_space_tags.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/jobs/files/outputs.h"
#include "geodesic/scene/document.h"

namespace geodesic::internal {
namespace {

/// Parses a scene and removes the keys that do not affect a frame. Text that is not a scene gives null.
Json keys_of_frame(const std::string& text) {
  Json scene = Json::parse(text, nullptr, false);
  if (!scene.is_object() || !scene["output"].is_object()) return {};
  scene["output"].erase("video_quality");
  scene.erase(kAssetFolderKey);
  return scene;
}

/// Whether the file is a whole frame of this scene. A part of a frame does not count, though it embeds the
/// same scene.
bool is_frame_of(const std::filesystem::path& path, const Json& scene) {
  try {
    if (is_fits(path)) return keys_of_frame(read_fits_scene(path)) == scene;
    return keys_of_frame(read_image_file(path).scene) == scene && read_part_id(path).empty();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

bool holds_scene(const std::filesystem::path& path) {
  const ImageFormat* format = image_format_of(path);
  return is_fits(path) || (format != nullptr && format->holds_scene);
}

FrameState state_of_frame(const SceneSettings& scene, const Paths& paths) {
  const Json json = keys_of_frame(scene_json(scene));
  std::set<std::filesystem::file_time_type> verified_times;
  std::set<std::filesystem::file_time_type> other_times;
  FrameState state = FrameState::finished;
  for (const std::filesystem::path& path : paths) {
    for (const std::filesystem::path& file : files_of(scene, path)) {
      std::error_code absent;
      const auto time = std::filesystem::last_write_time(file, absent);
      if (absent) {
        state = FrameState::missing;
        continue;
      }
      if (holds_scene(file) && !is_frame_of(file, json)) return FrameState::mismatched;
      (holds_scene(file) ? verified_times : other_times).insert(time);
    }
  }
  return state == FrameState::missing || std::ranges::includes(verified_times, other_times)
             ? state
             : FrameState::mismatched;
}

std::pair<int, int> size_of_frame(const std::filesystem::path& path) {
  const Image image = read_image_file(path).image;
  return {image.width, image.height};
}

Video video_of(const SceneSettings& scene, const std::filesystem::path& path, int first, int count) {
  assert(count > 0);
  const Frame frame = scene.frame();
  return {path,
          frame.width,
          frame.height,
          has_transparent_background(scene),
          scene.animation.fps,
          count,
          scene.output.video_quality,
          scene.sound.audio.path,
          scene.sound.offset + scene.animation.time_of_frame(first),
          fmt::format("render-blackhole scene {}, frames {} to {}.", hash_of_bytes(scene_json(scene)), first,
                      first + count - 1)};
}

std::vector<unsigned char> video_frame(const SceneSettings& scene, const std::filesystem::path& path,
                                       const Video& video, const Run& run) {
  const StoredImage stored = read_image_file(path);
  if (keys_of_frame(stored.scene) != keys_of_frame(scene_json(scene)))
    throw Error("{}: another run has replaced this frame, so {} is not written", path.string(),
                video.path.string());
  if (stored.image.width != video.width || stored.image.height != video.height)
    throw Error("{}: it is {}x{}, and the video is {}x{}", path.string(), stored.image.width,
                stored.image.height, video.width, video.height);
  Image image = {video.width, video.height, {}};
  for (const char* name : {"R", "G", "B", "A"}) {
    const Channel* channel = *name == 'A' && !video.has_alpha ? nullptr : stored.image.find(name);
    image.channels.push_back({name, channel == nullptr ? Channel::uniform(image.width, 1) : *channel});
  }
  if (!is_integer(stored.depth)) {
    if (const auto& to_srgb = stored.tags->encoding.matrix) image = with_converted_colors(image, *to_srgb);
    return display_codes<unsigned char>(image, display_of(scene, image, run));
  }
  std::vector<float> values(static_cast<std::size_t>(image.width) * (video.has_alpha ? 4 : 3));
  std::vector<unsigned char> codes(values.size() * static_cast<std::size_t>(image.height));
  auto next = codes.begin();
  for (int row = 0; row < image.height; ++row) {
    interleave_row(image, row, video.has_alpha ? 4 : 3, values);
    next = std::ranges::transform(values, next, [](double value) {
             return static_cast<unsigned char>(round(255 * value));
           }).out;
  }
  return codes;
}

}  // namespace geodesic::internal
