// The fuzzer's way into our own parsing of sound files. It starts no decoder.
#pragma once

#include <string>

#include "geodesic/base/files/audio_containers.h"
#include "geodesic/base/files/audio_frames.h"
#include "geodesic/base/files/audio_tags.h"

namespace geodesic::internal {

inline void read_sound(const std::string& bytes) {
  if (is_mp4(bytes)) mp4_seconds(bytes);
  chained_files(after_tags(bytes));
  frame_streams(bytes);
}

}  // namespace geodesic::internal
