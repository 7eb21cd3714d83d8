#include "geodesic/base/files/audio_mono.h"

#include <algorithm>
#include <limits>
#include <span>

namespace geodesic::internal {
namespace {

/// Signs are chosen for blocks of 0.01 s, by looking at a window of blocks from there on.
constexpr std::size_t kBlocksPerSecond = 100;
constexpr std::size_t kBlocksPerWindow = 50;

/// Two signals cancel if their sum has less than this share of their energy, which is 13 dB less. At equal
/// levels, their correlation is then below −0.95.
constexpr double kCancelledShare = 0.05;

/// Sums over two signals a and b. The energy of a ± b is `energy` ± 2 `product`.
struct PairSums {
  double energy = 0;   ///< Σ (a² + b²)
  double product = 0;  ///< Σ ab

  bool cancels(double sign) const { return energy + 2 * sign * product < kCancelledShare * energy; }
};

/// Adds one channel to the sum of those before it.
class ChannelAdder {
 public:
  ChannelAdder(std::span<float> sum, std::vector<float> channel, std::size_t block)
      : sum_(sum), channel_(std::move(channel)), block_(block), blocks_((sum.size() + block - 1) / block) {
    for (std::size_t i = 0; i < sum.size(); ++i) {
      const double a = sum[i];
      const double b = channel_[i];
      blocks_[i / block].energy += a * a + b * b;
      blocks_[i / block].product += a * b;
    }
  }

  /// Starts with the channel reversed or not, and returns whether it is reversed after `kept_blocks`.
  bool add(bool is_reversed, bool is_file_start, std::size_t kept_blocks) {
    bool result = is_reversed;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      const bool has_window = block + kBlocksPerWindow <= blocks_.size() || (is_file_start && block == 0);
      if (is_reversed ? should_restore(block) : has_window && should_reverse(block)) {
        add_until(best_change(block, is_reversed), is_reversed);
        is_reversed = !is_reversed;
      }
      if (block < kept_blocks) result = is_reversed;
    }
    add_until(sum_.size(), is_reversed);
    return result;
  }

 private:
  PairSums window_from(std::size_t first) const {
    PairSums window;
    for (std::size_t i = first; i < std::min(first + kBlocksPerWindow, blocks_.size()); ++i) {
      window.energy += blocks_[i].energy;
      window.product += blocks_[i].product;
    }
    return window;
  }

  bool should_reverse(std::size_t block) const {
    return blocks_[block].cancels(1) && window_from(block).cancels(1);
  }

  bool should_restore(std::size_t block) const {
    return blocks_[block].cancels(-1) || (blocks_[block].product > 0 && window_from(block).product > 0);
  }

  /// Returns the sample, in this block or the one before, at which a change of sign leaves the most energy.
  std::size_t best_change(std::size_t block, bool is_reversed) const {
    std::size_t best = std::max(added_, (std::max<std::size_t>(block, 1) - 1) * block_);
    double gain = 0;
    for (std::size_t i = best; i < std::min((block + 1) * block_, sum_.size()); ++i) {
      gain += (is_reversed ? -1.0 : 1.0) * sum_[i] * channel_[i];
      if (gain <= 0) continue;
      best = i + 1;
      gain = 0;
    }
    return best;
  }

  void add_until(std::size_t end, bool is_reversed) {
    for (; added_ < end; ++added_) sum_[added_] += is_reversed ? -channel_[added_] : channel_[added_];
  }

  std::span<float> sum_;
  std::vector<float> channel_;
  std::size_t block_;
  std::vector<PairSums> blocks_;
  std::size_t added_ = 0;
};

std::vector<float> one_channel(std::span<const float> interleaved, std::size_t channel,
                               std::size_t channels) {
  std::vector<float> samples(interleaved.size() / channels);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = interleaved[i * channels + channel];
  return samples;
}

}  // namespace

// The samples past the first second serve only to fill the windows, and are mixed again next time.
bool MonoAudio::mix_more() {
  const std::size_t channels = file_.channels();
  const std::size_t block = static_cast<std::size_t>(rate()) / kBlocksPerSecond;
  while (unmixed_.size() < (kBlocksPerSecond + kBlocksPerWindow) * block * channels && file_.read(unmixed_)) {
  }
  std::vector<float> sum = one_channel(unmixed_, 0, channels);
  for (std::size_t channel = 1; channel < channels; ++channel) {
    is_reversed_[channel] = ChannelAdder(sum, one_channel(unmixed_, channel, channels), block)
                                .add(is_reversed_[channel], is_at_start_, kBlocksPerSecond);
  }
  is_at_start_ = false;
  sum.resize(std::min(sum.size(), kBlocksPerSecond * block));
  unmixed_.erase(unmixed_.begin(), unmixed_.begin() + static_cast<std::ptrdiff_t>(sum.size() * channels));
  constexpr float kLargest = std::numeric_limits<float>::max();
  for (const float sample : sum)
    mixed_.push_back(std::clamp(sample, -kLargest, kLargest) / static_cast<float>(channels));
  return !sum.empty();
}

std::size_t MonoAudio::read(std::size_t count, std::vector<float>& samples) {
  while (mixed_.size() < count && mix_more()) {
  }
  count = std::min(count, mixed_.size());
  const auto end = mixed_.begin() + static_cast<std::ptrdiff_t>(count);
  samples.insert(samples.end(), mixed_.begin(), end);
  mixed_.erase(mixed_.begin(), end);
  return count;
}

}  // namespace geodesic::internal
