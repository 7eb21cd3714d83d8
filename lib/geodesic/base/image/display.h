// Conversion of a linear floating-point image to the 8-bit or 16-bit sRGB codes that files and videos store.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geodesic/base/color/colormap.h"
#include "geodesic/base/color/tone_map.h"
#include "geodesic/base/image/drawing.h"

namespace geodesic::internal {

/// The settings for converting linear pixels to integer codes. The defaults give plain sRGB encoding.
struct Display {
  double white = 1;                    ///< This linear value maps to the highest code.
  double gamma = 1;                    ///< A value is shown as (value/white)^(1/gamma).
  const Colormap* colormap = nullptr;  ///< If set, it turns the R channel into a colour.
  Tonemapper tone_map = nullptr;       ///< If set, it is applied to value/white.
  bool dither = false;
  /// The column and the row at which the image lies in its whole picture, so that it gets the same dither.
  std::array<int, 2> origin = {0, 0};
};

/// Converts an image to interleaved sRGB codes: RGB if the image is opaque, and otherwise RGBA with straight
/// (not premultiplied) alpha. `Code` is std::uint8_t or std::uint16_t. NaN marks a failed ray, and becomes
/// magenta.
template <class Code>
class DisplayEncoder {
 public:
  /// The image must outlive the encoder.
  DisplayEncoder(const Image& image, const Display& display);

  /// The number of codes in a row.
  std::size_t row_size() const {
    return static_cast<std::size_t>(image_.width) * (image_.is_opaque() ? 3 : 4);
  }
  void encode_row(int row, std::span<Code> into) const;

 private:
  const Image& image_;
  Display display_;
  SrgbQuantizer quantizer_{std::numeric_limits<Code>::digits};
};

/// Returns the image as a bitmap that fills `box`.
Bitmap bitmap_of(const Image& image, const Display& display, const Box& box);

/// Returns the codes of all the rows.
template <class Code>
std::vector<Code> display_codes(const Image& image, const Display& display);

}  // namespace geodesic::internal
