#include "geodesic/render/animation/spectrogram.h"

#include <algorithm>
#include <span>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/files/audio_mono.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/base/math/fourier.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kWindow = Spectrogram::kWindow;
constexpr std::array<double, kSoundBands + 1> kEdgesInHertz = {25, 80, 250, 600, 2500, 12000};

class Analyser {
 public:
  Analyser(int rate, std::size_t step) : bins_per_hertz_(static_cast<double>(kWindow) / rate), step_(step) {
    for (std::size_t i = 0; i < kWindow; ++i)
      hann_[i] = square(sincos(kPi * static_cast<double>(i) / kWindow).sin);
  }

  Spectrogram::Slice slice_of(std::span<const float> samples) const {
    std::vector<Point> line(kWindow);
    for (std::size_t i = 0; i < kWindow; ++i) line[i].x = hann_[i] * samples[i];
    fourier_.transform(line);
    Spectrogram::Slice slice = {};
    for (std::size_t band = 0; band < kSoundBands; ++band)
      slice.bands[band] = amplitude(line, kEdgesInHertz[band], kEdgesInHertz[band + 1]);
    slice.bands.back() = amplitude(line, 20, 20000);
    double edge = 30;
    for (float& band : slice.fine) {
      band = amplitude(line, edge, 1.3 * edge);
      edge *= 1.3;
    }
    double sum = 0;
    for (const double sample : samples.subspan(kWindow / 2, step_)) sum += square(sample);
    slice.instant = static_cast<float>(sqrt(sum / static_cast<double>(step_)));
    return slice;
  }

 private:
  /// Returns a band's RMS amplitude by Parseval's theorem. The factor 16/3 is needed because a Hann window
  /// keeps 3/8 of the power, and half of that lies at negative frequencies.
  float amplitude(std::span<const Point> line, double from_hertz, double to_hertz) const {
    const auto bin = [&](double hertz) {
      return std::min(static_cast<std::size_t>(std::ceil(hertz * bins_per_hertz_)), kWindow / 2);
    };
    double power = 0;
    for (std::size_t i = bin(from_hertz); i < bin(to_hertz); ++i) power += squared_length(line[i]);
    return static_cast<float>(std::min(sqrt(power * 16 / 3) / kWindow, 1e30));
  }

  double bins_per_hertz_;
  std::size_t step_;
  Fourier fourier_{kWindow, -1};
  std::array<double, kWindow> hann_{};
};

}  // namespace

Spectrogram spectrogram_of(AudioFile audio) {
  constexpr std::size_t kStepsAtOnce = 512;
  MonoAudio file(std::move(audio));
  const double rate = file.rate();
  const auto step = static_cast<std::size_t>(std::min(file.rate() / 100, 2048));
  const Analyser analyser(file.rate(), step);
  Spectrogram result = {static_cast<double>(step) / rate, kWindow / rate, 0, {}};
  std::vector<float> samples(kWindow / 2);
  std::size_t total = 0;
  do {
    const std::size_t wanted = kStepsAtOnce * step + kWindow;
    total += file.read(wanted - samples.size(), samples);
    samples.resize(wanted);
    const std::size_t first = result.slices.size();
    result.slices.resize(std::min(first + kStepsAtOnce, total / step + 1));
    parallel_for(result.slices.size() - first, [&](std::size_t i) {
      result.slices[first + i] = analyser.slice_of(std::span(samples).subspan(i * step, kWindow));
    });
    samples.erase(samples.begin(), samples.end() - kWindow);
  } while (result.slices.size() <= total / step);
  result.duration = static_cast<double>(total) / rate;
  return result;
}

}  // namespace geodesic::internal
