// Raises the rate of a sound by band-limited interpolation, with a sinc function in a Hann window.
#include <array>
#include <cassert>

#include "geodesic/base/files/audio_decoder.h"
#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {
namespace {

class Upsampler : public AudioDecoder {
 public:
  Upsampler(std::unique_ptr<AudioDecoder> source, int new_rate)
      : source_(std::move(source)), input_((kReach - 1) * source_->channels) {
    assert(new_rate > source_->rate);
    rate = new_rate;
    channels = source_->channels;
    for (std::size_t phase = 0; phase < kPhases; ++phase) {
      for (std::size_t tap = 0; tap < 2 * kReach; ++tap) {
        const double x =
            kPi * (static_cast<double>(tap) - (kReach - 1) - static_cast<double>(phase) / kPhases);
        weights_[phase][tap] = x == 0 ? 1 : sincos(x).sin / x * square(sincos(x / (2 * kReach)).cos);
      }
    }
  }

  std::vector<float> next() override {
    std::vector<float> output;
    while (output.empty() && !has_ended_) {
      std::vector<float> more = source_->next();
      has_ended_ = more.empty();
      if (has_ended_) more.resize(kReach * channels);
      input_.insert(input_.end(), more.begin(), more.end());
      interpolate(output);
    }
    return output;
  }

 private:
  /// The number of input samples on each side of an output sample.
  static constexpr std::size_t kReach = 16;
  static constexpr std::size_t kPhases = 1024;

  /// Appends every sample whose input is complete, and drops the input that is no longer needed.
  void interpolate(std::vector<float>& output) {
    const auto steps = static_cast<std::size_t>(rate);
    for (; (position_ / steps + 2 * kReach) * channels <= input_.size();
         position_ += static_cast<std::size_t>(source_->rate)) {
      const auto& weights = weights_[position_ % steps * kPhases / steps];
      for (std::size_t channel = 0; channel < channels; ++channel) {
        const std::size_t first = position_ / steps * channels + channel;
        double sum = 0;
        for (std::size_t tap = 0; tap < weights.size(); ++tap)
          sum += weights[tap] * input_[first + tap * channels];
        output.push_back(static_cast<float>(sum));
      }
    }
    input_.erase(input_.begin(), input_.begin() + static_cast<std::ptrdiff_t>(position_ / steps * channels));
    position_ %= steps;
  }

  std::unique_ptr<AudioDecoder> source_;
  std::vector<float> input_;
  std::array<std::array<double, 2 * kReach>, kPhases> weights_{};
  /// Where the next sample's taps begin in `input_`, in units of 1 / `rate` samples.
  std::size_t position_ = 0;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<AudioDecoder> upsampled(std::unique_ptr<AudioDecoder> source, int rate) {
  if (source->rate == rate) return source;
  return std::make_unique<Upsampler>(std::move(source), rate);
}

}  // namespace geodesic::internal
