// A short-time Fourier analysis of an audio file, reduced to the amplitudes of a few frequency bands.
#pragma once

#include <array>

#include "geodesic/base/files/audio_file.h"

namespace geodesic::internal {

inline constexpr std::size_t kSoundBands = 5;

/// One slice for each step in time. A slice holds RMS amplitudes, where full scale is 1, measured in a Hann
/// window of `kWindow` samples centred on its step.
struct Spectrogram {
  static constexpr std::size_t kWindow = 4096;

  struct Slice {
    std::array<float, kSoundBands + 1> bands;  ///< The last entry covers the whole spectrum.
    std::array<float, 24> fine;                ///< Narrower bands, which are used to find onsets.
    float instant;                             ///< The RMS of this step's own samples, without the window.
  };

  double step = 0;      ///< The time between slices in seconds, about 0.01.
  double window = 0;    ///< The window's length in seconds.
  double duration = 0;  ///< The file's length in seconds.
  std::vector<Slice> slices;
};

Spectrogram spectrogram_of(AudioFile audio);

}  // namespace geodesic::internal
