// The decoders behind AudioFile. Each throws an Error that gives only the cause, to which AudioFile adds the
// file's name.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "geodesic/base/files/audio_frames.h"

namespace geodesic::internal {

/// Decodes sound whose rate and number of channels do not change.
class AudioDecoder {
 public:
  AudioDecoder() = default;
  AudioDecoder(const AudioDecoder&) = delete;
  AudioDecoder& operator=(const AudioDecoder&) = delete;
  virtual ~AudioDecoder() = default;

  /// Returns some more samples, with their channels interleaved. The result is empty only at the end.
  virtual std::vector<float> next() = 0;

  int rate = 0;  ///< In samples per second.
  std::size_t channels = 0;
  double stated_seconds = 0;  ///< This is 0 if the length is known only after decoding.
  bool is_mpeg = false;       ///< Whether libsndfile found MPEG audio, whose length it only estimates.
};

/// These use libsndfile, for a whole file or for bytes that must outlive the decoder.
std::unique_ptr<AudioDecoder> sndfile_decoder(const std::filesystem::path& path);
std::unique_ptr<AudioDecoder> sndfile_memory_decoder(std::string_view bytes);

/// This uses libmpg123. The bytes of the frames must outlive the decoder.
std::unique_ptr<AudioDecoder> mpeg_decoder(const FrameStream& stream);

/// These use the ffmpeg program, for raw AAC and for the first sound track of an MP4 file.
std::unique_ptr<AudioDecoder> adts_decoder(const FrameStream& stream);
std::unique_ptr<AudioDecoder> mp4_decoder(const std::filesystem::path& path, double stated_seconds);

/// Converts a decoder's sound to a higher rate.
std::unique_ptr<AudioDecoder> upsampled(std::unique_ptr<AudioDecoder> source, int rate);

}  // namespace geodesic::internal
