// Finds the frames in an MP3 or raw AAC file, and divides them into the files that it was joined from.
#pragma once

#include <vector>

#include "geodesic/base/files/audio_frame_header.h"

namespace geodesic::internal {

/// Frames that one decoder can read.
struct FrameStream {
  FrameFormat format;
  std::size_t samples = 0;
  std::vector<std::string_view> runs = {};  ///< The bytes of the frames. Any tags lay between these runs.

  double seconds() const { return static_cast<double>(samples) / format.rate; }
};

/// Returns whether several frames of one format follow each other at the start of `bytes`.
bool starts_with_frames(std::string_view bytes);

/// Returns the streams in their order. A new one begins at a Xing header, after the frames that such a header
/// states, and where the format changes. It throws an Error with the cause if the file is damaged or cut
/// short.
std::vector<FrameStream> frame_streams(std::string_view bytes);

}  // namespace geodesic::internal
