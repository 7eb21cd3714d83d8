#include "geodesic/render/animation/sound.h"

#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

constexpr std::array<double, kSoundBands + 1> kAttackSeconds = {0.06, 0.04, 0.03, 0.025, 0.02, 0.03};
constexpr std::array<double, kSoundBands + 1> kReleaseSeconds = {0.4, 0.3, 0.25, 0.25, 0.2, 0.3};
constexpr double kPulseSeconds = 0.15;

/// Returns the 99th percentile of a band's amplitude, among the slices in which it is above the gate.
double full_level(const Spectrogram& sound, std::size_t band, double gate) {
  std::vector<float> audible;
  for (const Spectrogram::Slice& slice : sound.slices) {
    if (slice.bands[band] > gate) audible.push_back(slice.bands[band]);
  }
  std::ranges::sort(audible, std::greater());
  return audible.empty() ? gate : audible[audible.size() / 100];
}

/// Returns a band's level from 0 to 1, smoothed with a fast attack and a slow release. The normalization is
/// limited by the overall loudness, so that a nearly empty band stays low.
std::vector<float> envelope_of(const Spectrogram& sound, std::size_t band, double gate) {
  const double full = std::max(full_level(sound, band, gate), full_level(sound, kSoundBands, gate) / 20);
  std::vector<float> levels;
  levels.reserve(sound.slices.size());
  double level = 0;
  for (const Spectrogram::Slice& slice : sound.slices) {
    const double target = slice.bands[band] > gate ? std::min(slice.bands[band] / full, 1.0) : 0;
    level = target +
            (level - target) * exp(-sound.step / (target > level ? kAttackSeconds : kReleaseSeconds)[band]);
    if (target == 0 && level < 1e-3) level = 0;
    levels.push_back(static_cast<float>(level));
  }
  return levels;
}

}  // namespace

AudioFeatures::AudioFeatures(const std::filesystem::path& path, double gate_decibels) {
  const Spectrogram sound = spectrogram_of(AudioFile(path));
  const double gate = exp(gate_decibels / 20 * std::numbers::ln10);
  step_ = sound.step;
  duration_ = sound.duration;
  for (std::size_t band = 0; band < levels_.size(); ++band) levels_[band] = envelope_of(sound, band, gate);
  rhythm_ = rhythm_of(sound, gate);
}

Choices<AudioSignal> audio_signals() {
  return {{AudioSignal::sub, "sub"},         {AudioSignal::bass, "bass"},
          {AudioSignal::low_mid, "low_mid"}, {AudioSignal::mid, "mid"},
          {AudioSignal::high, "high"},       {AudioSignal::loudness, "loudness"},
          {AudioSignal::onset, "onset"},     {AudioSignal::beat, "beat"},
          {AudioSignal::tempo, "tempo"},     {AudioSignal::confidence, "confidence"}};
}

double AudioFeatures::level(std::size_t band, double seconds) const {
  const std::vector<float>& levels = levels_[band];
  const auto at = [&](double index) -> double {
    return levels[std::min(static_cast<std::size_t>(index), levels.size() - 1)];
  };
  const double index = std::floor(seconds / step_);
  return at(index) + (seconds / step_ - index) * (at(index + 1) - at(index));
}

double AudioFeatures::signal(AudioSignal which, double seconds) const {
  static_assert(static_cast<std::size_t>(AudioSignal::loudness) == kSoundBands);
  if (seconds < 0 || seconds > duration_) return 0;
  const auto index = static_cast<std::size_t>(which);
  if (index < levels_.size()) return level(index, seconds);
  if (which == AudioSignal::tempo) return rhythm_.tempo;
  if (which == AudioSignal::confidence) return rhythm_.confidence;
  // Looking one step ahead keeps a frame that falls on a beat from missing it through rounding.
  const double soon = seconds + step_;
  if (which == AudioSignal::onset) {
    const auto next = std::ranges::upper_bound(rhythm_.onsets, soon, {}, &Onset::time);
    if (next == rhythm_.onsets.begin()) return 0;
    return std::prev(next)->strength *
           exp_negative(std::max(seconds - std::prev(next)->time, 0.0) / kPulseSeconds);
  }
  if (rhythm_.tempo == 0 || level(kSoundBands, soon) == 0) return 0;
  const double period = 60 / rhythm_.tempo;
  const double last = rhythm_.first_beat + period * std::floor((soon - rhythm_.first_beat) / period);
  return exp_negative(std::max(seconds - last, 0.0) / kPulseSeconds);
}

FieldTable SoundSettings::fields() {
  return {
      audio.file_field(
          "file",
          "A WAV, FLAC, Ogg, MP3, M4A or AAC file of at most two hours. It becomes the audio of a video."),
      audio.hash_field("hash"),
      field("offset", offset,
            {.unit = "seconds",
             .range = {0, AudioFile::kMaxSeconds},
             .help = "The position in the file at which the film starts."}),
      field("gate", gate,
            {.unit = "dB of full scale",
             .range = {-150, 0},
             .help = "Sound quieter than this counts as silence."})};
}

}  // namespace geodesic::internal
