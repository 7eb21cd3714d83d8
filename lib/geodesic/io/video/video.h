// Writing of MP4, WebM and GIF videos, by piping frames to the ffmpeg program.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

namespace geodesic::internal {

/// Returns whether the path ends in .mp4, .webm or .gif.
bool is_video(const std::filesystem::path& path);

/// The settings of a video file. The extension of `path` selects the format, and must satisfy is_video.
struct Video {
  std::filesystem::path path;
  int width = 0, height = 0;
  bool has_alpha = false;
  double fps = 30;
  int frames = 1;
  int quality = 70;
  std::filesystem::path audio = {};  ///< This is the sound track, or is empty for a silent video.
  double audio_start = 0;            ///< The sound track starts this many seconds into its file.
  /// This text identifies the content, and is stored as the file's comment. GIF files do not store it.
  std::string mark = {};
};

/// Returns the 8-bit sRGB pixels of a frame, as RGB or as RGBA with straight alpha. Frames count from 0.
using FrameSource = std::function<std::vector<unsigned char>(int)>;

/// Encodes the video and replaces the file. If encoding fails, an existing file is left unchanged.
void write_video(const Video& video, const FrameSource& frame);

/// Encodes one blank frame and discards it, so that any error is thrown before rendering begins.
void check_video(Video video);

}  // namespace geodesic::internal
