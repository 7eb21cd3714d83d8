#include "geodesic/base/image/display.h"

#include <algorithm>
#include <cassert>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/base/math/random.h"

namespace geodesic::internal {
namespace {

using Pixel = std::array<float, Image::kColorChannels>;

template <class Code>
class PixelEncoder {
 public:
  using Codes = std::array<Code, Image::kColorChannels>;

  PixelEncoder(const Display& display, const SrgbQuantizer& quantizer)
      : display_(display), quantizer_(quantizer) {}

  Codes operator()(const Pixel& pixel, std::uint64_t pixel_key) const {
    if (std::isnan(pixel[0])) return {kMaxCode, 0, kMaxCode, kMaxCode};
    const double alpha = pixel[Image::kAlpha];
    Codes codes = {0, 0, 0, rounded(alpha)};
    if (display_.colormap != nullptr) {
      std::ranges::transform(display_.colormap->at(normalized_with_gamma(pixel[0])), codes.begin(), rounded);
    } else if (alpha > 0 && (display_.tone_map != nullptr || display_.dither)) {
      tone_map_and_dither(1 / (alpha * display_.white) * Rgb{pixel[0], pixel[1], pixel[2]}, pixel_key, codes);
    } else if (alpha > 0) {
      for (std::size_t i = 0; i < Image::kAlpha; ++i) {
        const bool repeats = i > 0 && pixel[i] == pixel[0];
        codes[i] =
            repeats ? codes[0] : static_cast<Code>(quantizer_(normalized_with_gamma(pixel[i] / alpha)));
      }
    }
    return codes;
  }

 private:
  static constexpr Code kMaxCode = std::numeric_limits<Code>::max();

  static Code rounded(double unit) { return static_cast<Code>(round(std::clamp(unit, 0.0, 1.0) * kMaxCode)); }

  double normalized_with_gamma(double value) const {
    const double fraction = std::clamp(value / display_.white, 0.0, 1.0);
    return display_.gamma == 1 ? fraction : pow(fraction, 1 / display_.gamma);
  }

  void tone_map_and_dither(Rgb light, std::uint64_t pixel_key, Codes& codes) const {
    if (display_.tone_map != nullptr) light = display_.tone_map(light);
    const double noise = random_unit(0, RandomStream::dither, pixel_key);
    const auto code_of = [&](double value) {
      return static_cast<Code>(display_.dither ? quantizer_.dithered(value, noise) : quantizer_(value));
    };
    codes[0] = code_of(light.r);
    codes[1] = code_of(light.g);
    codes[2] = code_of(light.b);
  }

  Display display_;
  const SrgbQuantizer& quantizer_;
};

}  // namespace

template <class Code>
DisplayEncoder<Code>::DisplayEncoder(const Image& image, const Display& display)
    : image_(image), display_(display) {
  assert(image.channels.size() >= Image::kColorChannels);
}

template <class Code>
[[gnu::flatten]] void DisplayEncoder<Code>::encode_row(int row, std::span<Code> into) const {
  assert(into.size() == row_size());
  const PixelEncoder<Code> encode(display_, quantizer_);
  const bool has_alpha = !image_.is_opaque();
  Code* next = into.data();
  std::array<std::span<const float>, Image::kColorChannels> rows;
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = image_.channels[i].pixels.row(row);
  Pixel previous = {0, 0, 0, 0};
  auto codes = encode(previous, 0);
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    const Pixel pixel = {rows[0][column], rows[1][column], rows[2][column], rows[3][column]};
    if (display_.dither || pixel != previous)
      codes = encode(pixel, static_cast<std::uint64_t>(row) << 32U | column);
    previous = pixel;
    unrolled<Image::kAlpha>([&](auto i) { *next++ = codes[i]; });
    if (has_alpha) *next++ = codes[Image::kAlpha];
  }
}

template <class Code>
std::vector<Code> display_codes(const Image& image, const Display& display) {
  const DisplayEncoder<Code> encoder(image, display);
  const std::size_t row_size = encoder.row_size();
  std::vector<Code> codes(row_size * static_cast<std::size_t>(image.height));
  parallel_for(static_cast<std::size_t>(image.height), [&](std::size_t row) {
    encoder.encode_row(static_cast<int>(row), std::span(codes).subspan(row * row_size, row_size));
  });
  return codes;
}

template class DisplayEncoder<std::uint8_t>;
template class DisplayEncoder<std::uint16_t>;
template std::vector<std::uint8_t> display_codes(const Image&, const Display&);
template std::vector<std::uint16_t> display_codes(const Image&, const Display&);

}  // namespace geodesic::internal
