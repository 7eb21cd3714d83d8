#include "geodesic/verify/diff/rounding_range.h"

#include "geodesic/verify/diff/image_pair.h"

namespace geodesic::internal {
namespace {

template <class Combine>
Image combined_colors(const Image& first, const Image& second, const Combine& combine) {
  Image result = first;
  for (std::size_t c = 0; c < Image::kColorChannels; ++c) {
    result.channels[c].pixels = generate_channel({first.width, first.height}, [&](int column, int row) {
      return combine(first.channels[c].pixels.at(column, row), second.channels[c].pixels.at(column, row));
    });
  }
  return result;
}

// Both of these keep a NaN in `a`.
float lower_value(float a, float b) { return std::min(a, b); }
float higher_value(float a, float b) { return std::max(a, b); }

}  // namespace

void RoundingRange::include(const Image& image) {
  lowest_ = combined_colors(lowest_, image, lower_value);
  highest_ = combined_colors(highest_, image, higher_value);
}

Image RoundingRange::nearest_to(const Image& target) const {
  return combined_colors(combined_colors(lowest_, target, higher_value), highest_, lower_value);
}

// Rounding changes a half float by up to 2⁻¹¹ of its size, or by 2⁻²⁵ if it is subnormal. The range is twice
// as wide, because a white point that is taken from the picture's peak is rounded too.
Image half_rounding_limit(const Image& halves, unsigned corner) {
  Image limit = halves;
  limit.channels.erase(limit.channels.begin() + Image::kColorChannels, limit.channels.end());
  for (std::size_t c = 0; c < (halves.is_opaque() ? Image::kAlpha : Image::kColorChannels); ++c) {
    const double sign = (corner >> c & 1U) != 0 ? 1 : -1;
    limit.channels[c].pixels = generate_channel({halves.width, halves.height}, [&](int column, int row) {
      const double value = halves.channels[c].pixels.at(column, row);
      return value + sign * std::max(0x1p-10 * std::abs(value), 0x1p-24);
    });
  }
  return limit;
}

}  // namespace geodesic::internal
