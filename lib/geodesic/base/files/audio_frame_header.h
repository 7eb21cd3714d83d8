// Parses the header of a frame of MPEG audio (ISO/IEC 11172-3 and 13818-3) or of AAC in ADTS (ISO/IEC
// 13818-7).
#pragma once

#include <optional>
#include <string_view>

namespace geodesic::internal {

/// What all frames of one stream have in common.
struct FrameFormat {
  std::size_t layer = 0;  ///< MPEG audio has the layers 1 to 3, and ADTS has 0.
  int rate = 0;
  std::size_t channels = 0;  ///< For ADTS, this is the code of the channels' configuration.

  bool is_adts() const { return layer == 0; }
  bool operator==(const FrameFormat&) const = default;
};

struct FrameHeader {
  FrameFormat format;
  std::size_t size = 0;  ///< In bytes, with the header.
  std::size_t samples = 0;
  /// This is set for a Xing or Info frame, which begins an MP3 file and holds no sound. It is the number of
  /// frames that follow, or 0 if that is not stated.
  std::optional<std::size_t> stated_frames = {};
};

/// Returns the header at the start of `bytes`, if there is one. MPEG's free format, whose frames do not state
/// their size, is not recognised.
std::optional<FrameHeader> frame_header(std::string_view bytes);

}  // namespace geodesic::internal
