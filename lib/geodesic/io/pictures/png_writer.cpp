#include "geodesic/io/pictures/png_writer.h"

#include <png.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/version.h"
#include "geodesic/io/pictures/parallel_deflate.h"

namespace geodesic::internal {
namespace {

using Bytes = std::vector<unsigned char>;

/// Returns the zlib stream of the rows. They are not filtered, which is fast and suits halftones best.
template <class Code>
std::vector<Bytes> compressed_rows(const Image& image, const Display& display) {
  constexpr std::size_t kBytesPerPiece = std::size_t{1} << 18U;
  const DisplayEncoder<Code> encoder(image, display);
  const std::size_t row_bytes = 1 + sizeof(Code) * encoder.row_size();
  const std::size_t piece_rows = kBytesPerPiece / row_bytes + 1;
  const auto height = static_cast<std::size_t>(image.height);
  return deflate_in_parallel((height + piece_rows - 1) / piece_rows, [&](std::size_t piece) {
    Bytes bytes(row_bytes * std::min(piece_rows, height - piece * piece_rows));
    std::vector<Code> codes(encoder.row_size());
    auto row = static_cast<int>(piece * piece_rows);
    for (unsigned char* next = bytes.data(); next != bytes.data() + bytes.size(); ++row) {
      encoder.encode_row(row, codes);
      *next++ = PNG_FILTER_VALUE_NONE;
      for (const Code code : codes) {
        if constexpr (sizeof(Code) == 2) *next++ = static_cast<unsigned char>(code >> 8U);
        *next++ = static_cast<unsigned char>(code);
      }
    }
    return bytes;
  });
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
