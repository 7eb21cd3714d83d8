// Mixes the channels of an audio file down to one, without letting channels in antiphase cancel each other.
#pragma once

#include "geodesic/base/files/audio_file.h"

namespace geodesic::internal {

/// Gives the mean of a file's channels. Where a channel would cancel the sum of those before it for half a
/// second, its sign is reversed. Ordinary stereo never does that, and gives the plain mean.
class MonoAudio {
 public:
  explicit MonoAudio(AudioFile file) : file_(std::move(file)), is_reversed_(file_.channels()) {}

  int rate() const { return file_.rate(); }
  /// Appends up to `count` samples to `samples`, and returns how many it appended.
  std::size_t read(std::size_t count, std::vector<float>& samples);

 private:
  /// Mixes about one more second. Returns false at the end of the file.
  bool mix_more();

  AudioFile file_;
  std::vector<bool> is_reversed_;  ///< For each channel, at the start of `unmixed_`.
  std::vector<float> unmixed_;
  std::vector<float> mixed_;
  bool is_at_start_ = true;
};

}  // namespace geodesic::internal
