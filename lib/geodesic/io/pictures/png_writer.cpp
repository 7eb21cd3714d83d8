#include "geodesic/io/pictures/png_writer.h"

#include <png.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/version.h"
#include "geodesic/io/pictures/parallel_deflate.h"

namespace geodesic::internal {
namespace {

using Bytes = std::vector<unsigned char>;

/// Writes a row's codes, big-endian, after the byte that names its filter. The filter Sub takes from each
/// byte the one `pixel_bytes` before it. If `pixel_bytes` is 0, there is no filter.
template <class Code>
void write_row(std::span<const Code> codes, std::size_t pixel_bytes, std::span<unsigned char> row) {
  row[0] = pixel_bytes > 0 ? PNG_FILTER_VALUE_SUB : PNG_FILTER_VALUE_NONE;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    if constexpr (sizeof(Code) == 2) row[2 * i + 1] = static_cast<unsigned char>(codes[i] >> 8U);
    row[sizeof(Code) * (i + 1)] = static_cast<unsigned char>(codes[i]);
  }
  for (std::size_t i = row.size() - 1; pixel_bytes > 0 && i > pixel_bytes; --i)
    row[i] = static_cast<unsigned char>(row[i] - row[i - pixel_bytes]);
}

/// Returns the zlib stream of the rows. A dithered picture has no long repeats to look for, but its
/// neighbouring pixels are alike, so it is filtered. Halftones and figures compress best as they are.
template <class Code>
std::vector<Bytes> compressed_rows(const Image& image, const Display& display) {
  constexpr std::size_t kBytesPerPiece = std::size_t{1} << 18U;
  const DisplayEncoder<Code> encoder(image, display);
  const std::size_t row_bytes = 1 + sizeof(Code) * encoder.row_size();
  const std::size_t pixel_bytes =
      display.dither ? (row_bytes - 1) / static_cast<std::size_t>(image.width) : 0;
  const std::size_t piece_rows = kBytesPerPiece / row_bytes + 1;
  const auto height = static_cast<std::size_t>(image.height);
  const auto rows_of = [&](std::size_t piece) {
    Bytes bytes(row_bytes * std::min(piece_rows, height - piece * piece_rows));
    std::vector<Code> codes(encoder.row_size());
    for (std::size_t i = 0; i < bytes.size() / row_bytes; ++i) {
      encoder.encode_row(static_cast<int>(piece * piece_rows + i), codes);
      write_row<Code>(codes, pixel_bytes, std::span(bytes).subspan(i * row_bytes, row_bytes));
    }
    return bytes;
  };
  return deflate_in_parallel((height + piece_rows - 1) / piece_rows,
                             display.dither ? Repeats::runs : Repeats::any, rows_of);
}

/// Collects the chunks of one file in memory.
class PngStream {
 public:
  explicit PngStream(const std::string& name)
      : name_(name),
        png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, fail, nullptr)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_write_fn(png_, this, append, nullptr);
  }
  PngStream(const PngStream&) = delete;
  PngStream& operator=(const PngStream&) = delete;
  ~PngStream() { png_destroy_write_struct(&png_, &info_); }

  void write_header(const Image& image, int bits, std::optional<double> dpi) {
    constexpr double kMetresPerInch = 0.0254;
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png_, info_, static_cast<png_uint_32>(image.width), static_cast<png_uint_32>(image.height),
                 bits, image.is_opaque() ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB_gAMA_and_cHRM(png_, info_, PNG_sRGB_INTENT_ABSOLUTE);
    if (dpi) {
      const auto per_metre = static_cast<png_uint_32>(std::lround(std::min(*dpi / kMetresPerInch, 2e9)));
      png_set_pHYs(png_, info_, per_metre, per_metre, PNG_RESOLUTION_METER);
    }
    png_write_info(png_, info_);
  }

  void write_chunk(const char* type, std::span<const unsigned char> data) {
    png_write_chunk(png_, reinterpret_cast<png_const_bytep>(type), data.data(), data.size());
  }

  void write_text(const std::string& key, const std::string& text) {
    const std::string data = key + '\0' + text;
    write_chunk("tEXt", {reinterpret_cast<const unsigned char*>(data.data()), data.size()});
  }

  Bytes take_bytes() { return std::move(bytes_); }

 private:
  [[noreturn]] static void fail(png_structp png, png_const_charp cause) {
    throw Error("{}: cannot encode: {}", static_cast<PngStream*>(png_get_error_ptr(png))->name_, cause);
  }

  static void append(png_structp png, png_bytep data, std::size_t size) {
    Bytes& bytes = static_cast<PngStream*>(png_get_io_ptr(png))->bytes_;
    bytes.insert(bytes.end(), data, data + size);
  }

  const std::string& name_;
  Bytes bytes_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Bytes encode_png(const Image& image, const Encoding& encoding, const std::string& name) {
  const bool is_deep = encoding.settings.png_type == SampleType::uint16;
  PngStream stream(name);
  stream.write_header(image, is_deep ? 16 : 8, encoding.dpi);
  stream.write_text(kSoftwareAttribute, program_signature());
  if (encoding.format.holds_scene && !encoding.scene.empty())
    stream.write_text(kSceneAttribute, encoding.scene);
  if (!encoding.part.empty()) stream.write_text(kPartAttribute, encoding.part);
  for (const Bytes& piece : is_deep ? compressed_rows<std::uint16_t>(image, encoding.display)
                                    : compressed_rows<std::uint8_t>(image, encoding.display))
    stream.write_chunk("IDAT", piece);
  stream.write_chunk("IEND", {});
  return stream.take_bytes();
}

}  // namespace geodesic::internal
