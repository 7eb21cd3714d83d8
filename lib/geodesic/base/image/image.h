// Floating-point images in memory, stored as a list of named channels.
#pragma once

#include <cassert>
#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace geodesic::internal {

/// One channel of an image: a float for each pixel, with the top row first. Copies share the same pixels, so
/// a grey image can use one buffer for R, G and B.
class Channel {
 public:
  /// Leaves the pixels uninitialised, so that each memory page is first touched by the thread that fills it.
  Channel(int width, int height);
  /// Returns a channel that has the same value everywhere. It stores a single row, and so fits any height.
  static Channel uniform(int width, float value);

  std::span<float> row(int index) { return {start_of(index), width_}; }
  std::span<const float> row(int index) const { return {start_of(index), width_}; }
  float at(int column, int row_index) const { return row(row_index)[static_cast<std::size_t>(column)]; }

  /// Returns the float that stands for a value. Every NaN gets the same bits, because the sign of NaN differs
  /// between CPUs.
  static float stored(double value) { return std::isnan(value) ? kNan : static_cast<float>(value); }
  void set(int column, int row_index, double value) {
    row(row_index)[static_cast<std::size_t>(column)] = stored(value);
  }

  bool is_uniform() const { return stride_ == 0; }

 private:
  static constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

  float* start_of(int row_index) const {
    assert(row_index >= 0);
    return pixels_.get() + static_cast<std::size_t>(row_index) * stride_;
  }

  std::shared_ptr<float[]> pixels_;  // NOLINT(modernize-avoid-c-arrays)
  std::size_t width_;
  std::size_t stride_;
};

struct NamedChannel {
  std::string name;
  Channel pixels;
};

/// In a rendered image, the first four channels are R, G, B (linear, with premultiplied alpha) and A. Any
/// data channels follow them.
struct Image {
  static constexpr std::size_t kAlpha = 3;
  static constexpr std::size_t kColorChannels = 4;

  int width = 0;
  int height = 0;
  std::vector<NamedChannel> channels;

  /// Returns null if no channel has that name.
  const Channel* find(std::string_view name) const;
  bool is_opaque() const { return channels[kAlpha].pixels.is_uniform(); }
};

/// Returns an opaque image whose R, G and B channels all share the pixels of `grey`.
Image grey_image(int width, int height, const Channel& grey);

/// Copies one row of the first `channel_count` channels to `into`, with each pixel's values side by side.
void interleave_row(const Image& image, int row, std::size_t channel_count, std::span<float> into);

/// Returns the XXH3-64 hash of the pixels, in hexadecimal. It hashes interleaved little-endian floats, with
/// the top row first.
std::string pixel_hash(const Image& image);
std::string hash_of_bytes(std::string_view bytes);

}  // namespace geodesic::internal
