// Finds out which numbered frame files of a film are already finished, and reads them back for a
// video.
#pragma once

#include "geodesic/base/files/numbered_path.h"
#include "geodesic/io/video/video.h"
#include "geodesic/jobs/files/sky_exports.h"
#include "geodesic/render/tracing/run.h"

namespace geodesic::internal {

/// Whether a file of this format embeds the scene that it was rendered from.
bool holds_scene(const std::filesystem::path& path);

enum class FrameState { missing, finished, mismatched };

/// A frame is finished if all its files exist, those that embed a scene are readable and embed this one, and
/// the others were written at the same time. It is mismatched if a file is damaged or from another render.
FrameState state_of_frame(const SceneSettings& scene, const Paths& paths);

std::pair<int, int> size_of_frame(const std::filesystem::path& path);

/// Returns the settings of a video of `count` frames, starting with frame `first`.
Video video_of(const SceneSettings& scene, const std::filesystem::path& path, int first, int count);
/// Reads a finished PNG or EXR frame of the scene, and converts it to the video's 8-bit pixels.
std::vector<unsigned char> video_frame(const SceneSettings& scene, const std::filesystem::path& path,
                                       const Video& video, const Run& run);

}  // namespace geodesic::internal
