// Reading and writing of audio files.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "geodesic/base/files/files.h"

namespace geodesic::internal {

/// Reads MP3, AAC, the sound of an MP4 file, and any format that libsndfile supports. A file that was joined
/// from others is read whole, at their highest rate and number of channels. It throws Error if the file is
/// unreadable, damaged or too long.
class AudioFile {
 public:
  static constexpr double kMaxSeconds = 7200;
  static constexpr std::size_t kMaxParts = 1000;

  explicit AudioFile(std::filesystem::path path);

  /// Returns the number of samples per second.
  int rate() const { return rate_; }
  std::size_t channels() const { return channels_; }
  /// Appends some more samples, with their channels interleaved. Returns false at the end of the file.
  bool read(std::vector<float>& samples);

 private:
  struct Parts;

  void open();
  std::vector<float> next_samples();

  std::filesystem::path path_;
  std::shared_ptr<Parts> parts_;
  int rate_ = 0;
  std::size_t channels_ = 0;
  std::size_t position_ = 0;
};

/// Writes a mono WAV file with 16-bit samples, as part of the transaction `files`.
void write_wav(const std::vector<float>& samples, int rate, const std::filesystem::path& path,
               FileTransaction& files);

}  // namespace geodesic::internal
