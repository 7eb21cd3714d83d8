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

  Codes operator()(const Pixel& pixel) const {
    if (std::isnan(pixel[0])) return kFailed;
    const double alpha = pixel[Image::kAlpha];
    Codes codes = {0, 0, 0, rounded(alpha)};
    if (display_.colormap != nullptr) {
      std::ranges::transform(display_.colormap->at(normalized_with_gamma(pixel[0])), codes.begin(), rounded);
    } else if (alpha > 0) {
      for (std::size_t i = 0; i < Image::kAlpha; ++i) {
        const bool repeats = i > 0 && pixel[i] == pixel[0];
        codes[i] =
            repeats ? codes[0] : static_cast<Code>(quantizer_(normalized_with_gamma(pixel[i] / alpha)));
      }
    }
    return codes;
  }

  /// Does the same for a pixel whose tone-mapped colour is `shown`.
  Codes operator()(const Pixel& pixel, const Rgb& shown, std::uint64_t pixel_key) const {
    if (std::isnan(pixel[0])) return kFailed;
    if (!(pixel[Image::kAlpha] > 0)) return {0, 0, 0, rounded(pixel[Image::kAlpha])};
    const double noise = random_unit(0, RandomStream::dither, pixel_key);
    const auto code_of = [&](double value) {
      return static_cast<Code>(display_.dither ? quantizer_.dithered(value, noise) : quantizer_(value));
    };
    return {code_of(shown.r), code_of(shown.g), code_of(shown.b), rounded(pixel[Image::kAlpha])};
  }

 private:
  static constexpr Code kMaxCode = std::numeric_limits<Code>::max();
  static constexpr Codes kFailed = {kMaxCode, 0, kMaxCode, kMaxCode};

  static Code rounded(double unit) { return static_cast<Code>(round(std::clamp(unit, 0.0, 1.0) * kMaxCode)); }

  double normalized_with_gamma(double value) const {
    const double fraction = std::clamp(value / display_.white, 0.0, 1.0);
    return display_.gamma == 1 ? fraction : pow(fraction, 1 / display_.gamma);
  }

  Display display_;
  const SrgbQuantizer& quantizer_;
};

/// One row of an image's colour channels.
struct ColorRow {
  std::array<std::span<const float>, Image::kColorChannels> channels;

  ColorRow(const Image& image, int row) {
    for (std::size_t i = 0; i < channels.size(); ++i) channels[i] = image.channels[i].pixels.row(row);
  }

  std::size_t size() const { return channels[0].size(); }
  Pixel operator[](std::size_t i) const {
    return {channels[0][i], channels[1][i], channels[2][i], channels[3][i]};
  }

  std::vector<Rgb> tone_mapped(const Display& display) const {
    std::vector<Rgb> colors(size());
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const auto [r, g, b, alpha] = (*this)[i];
      if (alpha > 0) colors[i] = 1 / (alpha * display.white) * Rgb{r, g, b};
    }
    if (display.tone_map != nullptr) display.tone_map(colors);
    return colors;
  }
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
  const auto put = [&](const auto& codes) {
    unrolled<Image::kAlpha>([&](auto i) { *next++ = codes[i]; });
    if (has_alpha) *next++ = codes[Image::kAlpha];
  };
  const ColorRow pixels(image_, row);
  if (display_.colormap == nullptr && (display_.tone_map != nullptr || display_.dither)) {
    const int whole_row = row + display_.origin[1];
    const std::uint64_t first_key =
        static_cast<std::uint64_t>(whole_row) << 32U | static_cast<std::uint64_t>(display_.origin[0]);
    for (std::size_t i = 0; const Rgb& shown : pixels.tone_mapped(display_)) {
      put(encode(pixels[i], shown, first_key + i));
      ++i;
    }
    return;
  }
  auto codes = encode(pixels[0]);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (i > 0 && pixels[i] != pixels[i - 1]) codes = encode(pixels[i]);
    put(codes);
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

Bitmap bitmap_of(const Image& image, const Display& display, const Box& box) {
  Bitmap bitmap = {box, image.width, image.height, {}};
  const bool is_opaque = image.is_opaque();
  for (const std::uint8_t code : display_codes<std::uint8_t>(image, display)) {
    bitmap.rgba.push_back(code);
    if (is_opaque && bitmap.rgba.size() % 4 == 3) bitmap.rgba.push_back(255);
  }
  return bitmap;
}

template class DisplayEncoder<std::uint8_t>;
template class DisplayEncoder<std::uint16_t>;
template std::vector<std::uint8_t> display_codes(const Image&, const Display&);
template std::vector<std::uint16_t> display_codes(const Image&, const Display&);

}  // namespace geodesic::internal
