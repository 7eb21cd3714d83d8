#include "geodesic/io/image_file.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <OpenImageIO/strutil.h>

#include <fstream>
#include <set>

#include "geodesic/core/error.h"
#include "geodesic/core/parallel.h"

namespace geodesic::internal {
namespace {

using OIIO::TypeDesc;

/// Stands in for the time of writing, which would make each file differ.
constexpr const char* kFixedDate = "1979:01:01 00:00:00";
constexpr float kLargestHalf = 65504;
constexpr int kRowsPerWrite = 256;

TypeDesc type_of(const Encoding& encoding) {
  switch (encoding.format.codec) {
    case Codec::png:
      return {encoding.settings.png_type};
    case Codec::tiff:
      return {encoding.settings.tiff_type};
    case Codec::exr:
      return {encoding.settings.exr_type};
    case Codec::jpeg:
      return TypeDesc::UINT8;
    case Codec::hdr:
      break;
  }
  return TypeDesc::FLOAT;
}

void add_codec_options(const Encoding& encoding, OIIO::ImageSpec& spec) {
  switch (encoding.format.codec) {
    case Codec::png:
      spec.attribute("png:filter", 8);  // none: five times as fast as trying all, and smaller for dots
      spec.attribute("png:compressionLevel", 3);
      break;
    case Codec::jpeg:
      spec.attribute("Compression", fmt::format("jpeg:{}", encoding.settings.jpeg_quality));
      spec.attribute("jpeg:subsampling", "4:4:4");
      break;
    case Codec::tiff:
      spec.attribute("DateTime", kFixedDate);
      spec.attribute("tiff:write_exif", 0);  // In memory, writing it loses the main directory.
      break;
    case Codec::exr:
      spec.attribute("DateTime", kFixedDate);
      spec.attribute("compression", encoding.settings.exr_compression);
      break;
    case Codec::hdr:
      break;
  }
}

OIIO::ImageSpec spec_of(const Image& image, const Encoding& encoding) {
  const TypeDesc type = type_of(encoding);
  const std::size_t color_channels = image.is_opaque() ? 3 : 4;
  const std::size_t channels = encoding.format.codec == Codec::exr ? image.channels.size() : color_channels;
  OIIO::ImageSpec spec(image.width, image.height, static_cast<int>(channels), type);
  for (std::size_t i = 0; i < channels; ++i) spec.channelnames[i] = image.channels[i].name;
  if (channels > Image::kColorChannels && type != TypeDesc::FLOAT) {
    spec.channelformats.assign(channels, TypeDesc::FLOAT);
    std::fill_n(spec.channelformats.begin(), Image::kColorChannels, type);
  }
  spec.attribute("oiio:ColorSpace", type.is_floating_point() ? "Linear" : "sRGB");
  if (!type.is_floating_point()) spec.attribute("oiio:UnassociatedAlpha", 1);
  if (encoding.format.holds_scene) spec.attribute(kSceneAttribute, encoding.scene);
  if (!encoding.part.empty()) spec.attribute(kPartAttribute, encoding.part);
  if (encoding.dpi && !type.is_floating_point()) {
    spec.attribute("ResolutionUnit", "in");
    for (const char* key : {"XResolution", "YResolution"})
      spec.attribute(key, static_cast<float>(*encoding.dpi));
  }
  add_codec_options(encoding, spec);
  return spec;
}

template <class Code>
bool write_codes(OIIO::ImageOutput& output, const Image& image, const Display& display) {
  return output.write_image(output.spec().format, display_codes<Code>(image, display).data());
}

/// Keeps a pixel's colour within what the file can hold. Returns whether it was too bright.
bool fit_color(std::span<float> pixel, Codec codec, const TypeDesc& type) {
  bool clipped = false;
  for (float& value : pixel.first(3)) {
    if (codec == Codec::hdr && std::isnan(value)) value = 0;
    if (type == TypeDesc::HALF && value > kLargestHalf) {
      value = kLargestHalf;
      clipped = true;
    }
  }
  return clipped;
}

bool write_floats(OIIO::ImageOutput& output, const Image& image, const Encoding& encoding,
                  std::size_t& clipped) {
  const auto channels = static_cast<std::size_t>(output.spec().nchannels);
  const TypeDesc type = type_of(encoding);
  const std::size_t row_size = channels * static_cast<std::size_t>(image.width);
  std::vector<float> values;
  for (int top = 0; top < image.height; top += kRowsPerWrite) {
    const int bottom = std::min(top + kRowsPerWrite, image.height);
    values.resize(row_size * static_cast<std::size_t>(bottom - top));
    for (int row = top; row < bottom; ++row) {
      interleave_row(image, row, channels,
                     std::span(values).subspan(row_size * static_cast<std::size_t>(row - top)));
    }
    for (std::size_t i = 0; i < values.size(); i += channels) {
      clipped += fit_color(std::span(values).subspan(i), encoding.format.codec, type) ? 1U : 0U;
    }
    if (!output.write_scanlines(top, bottom, 0, TypeDesc::FLOAT, values.data())) return false;
  }
  return true;
}

bool write_pixels(OIIO::ImageOutput& output, const Image& image, const Encoding& encoding,
                  std::size_t& clipped) {
  const TypeDesc type = type_of(encoding);
  if (type == TypeDesc::UINT8) return write_codes<std::uint8_t>(output, image, encoding.display);
  if (type == TypeDesc::UINT16) return write_codes<std::uint16_t>(output, image, encoding.display);
  return write_floats(output, image, encoding, clipped);
}

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

/// Follows a TIFF file's directories, since the decoder skips a tag or a page that is cut off.
class TiffLayout {
 public:
  explicit TiffLayout(const std::filesystem::path& path)
      : file_(path, std::ios::binary), length_(std::filesystem::file_size(path)) {
    is_big_endian_ = file_.get() == 'M';
    if (number_at(2, 2) == 43) word_ = 8;  // BigTIFF
  }

  bool is_whole() {
    const std::uint64_t count_size = word_ == 8 ? 8 : 2;
    const std::uint64_t entry_size = 4 + 2 * word_;
    std::set<std::uint64_t> seen;
    for (std::uint64_t at = number_at(word_, word_); at != 0 && seen.insert(at).second;
         at = number_at(at, word_)) {
      const std::uint64_t entries = number_at(at, count_size);
      at += count_size;
      for (std::uint64_t i = 0; i < entries; ++i, at += entry_size) {
        if (!holds_values_of(at)) return false;
      }
    }
    return file_.good();
  }

 private:
  /// Past the end, this leaves the stream failed.
  std::uint64_t number_at(std::uint64_t offset, std::uint64_t size) {
    std::array<char, 8> bytes{};
    file_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size));
    std::uint64_t number = 0;
    for (std::uint64_t i = 0; i < size; ++i)
      number = number << 8U | static_cast<unsigned char>(bytes[is_big_endian_ ? i : size - 1 - i]);
    return number;
  }

  /// An entry is a tag, a type, a count, and the values or else their offset.
  bool holds_values_of(std::uint64_t entry) {
    constexpr std::array<std::uint8_t, 19> kTypeSizes = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4,
                                                         8, 4, 8, 4, 0, 0, 8, 8, 8};
    const std::uint64_t type = number_at(entry + 2, 2);
    const std::uint64_t size =
        number_at(entry + 4, word_) * (type < kTypeSizes.size() ? kTypeSizes[type] : 0U);
    const std::uint64_t offset = number_at(entry + 4 + word_, word_);
    return file_.good() && (size <= word_ || (size <= length_ && offset <= length_ - size));
  }

  std::ifstream file_;
  std::uint64_t length_;
  std::uint64_t word_ = 4;
  bool is_big_endian_ = false;
};

/// Reads every part of a file onto one canvas: the first part's data and display windows together.
class Reader {
 public:
  explicit Reader(const std::filesystem::path& path) : path_(path) {
    check_readable(path);
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(path, unreadable)) fail("not a file");
    OIIO::ImageSpec options;
    options.attribute("oiio:UnassociatedAlpha", 1);
    input_ = OIIO::ImageInput::open(path.string(), &options);
    if (!input_) fail(first_line(OIIO::geterror()));
    const OIIO::ImageSpec& spec = input_->spec();
    canvas_ = is("openexr") ? OIIO::roi_union(spec.roi(), spec.roi_full()) : spec.roi();
  }

  StoredImage read() {
    const OIIO::ImageSpec first = input_->spec();
    if (is("png")) check_png_end();
    if (is("tiff") && !TiffLayout(path_).is_whole()) fail("it is cut short");
    Image image = {canvas_.width(), canvas_.height(), {}};
    int part = 0;
    do {
      read_part(part, image);
    } while (input_->seek_subimage(++part, 0));
    return {path_.string(), image, depth_of(first.channelformat(0)), is("openexr"),
            first.get_string_attribute(kSceneAttribute)};
  }

 private:
  static constexpr std::size_t kMaxChannels = 1024;
  static constexpr int kRowsPerRead = 256;

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error("{}: not a readable picture: {}", path_.string(), cause.empty() ? "it is cut short" : cause);
  }

  bool is(std::string_view format) const { return format == input_->format_name(); }

  static Depth depth_of(const TypeDesc& type) {
    if (type == TypeDesc::UINT8) return Depth::uint8;
    if (type == TypeDesc::UINT16) return Depth::uint16;
    return type == TypeDesc::HALF ? Depth::half : Depth::full;
  }

  /// The decoder stops at the last pixel, and would miss a cut after it.
  void check_png_end() const {
    const auto length = static_cast<std::streamoff>(std::filesystem::file_size(path_));
    std::ifstream file(path_, std::ios::binary);
    std::string tail(static_cast<std::size_t>(std::min<std::streamoff>(length, 1 << 20)), '\0');
    const auto tail_length = static_cast<std::streamsize>(tail.size());
    file.seekg(length - tail_length).read(tail.data(), tail_length);
    if (tail.rfind("IEND\xae\x42\x60\x82") == std::string::npos) fail("it is cut short");
  }

  void check_part(const OIIO::ImageSpec& spec, std::size_t channels) const {
    if (spec.deep || spec.depth > 1) fail("deep and volume pictures cannot be compared");
    if (spec.width < 1 || spec.height < 1 || spec.nchannels < 1) fail("it has no pixels");
    if (!canvas_.contains(spec.x, spec.y) ||
        !canvas_.contains(spec.x + spec.width - 1, spec.y + spec.height - 1))
      fail("a later part lies outside the first");
    const double values = static_cast<double>(channels) * canvas_.width() * canvas_.height();
    if (channels > kMaxChannels || values > StoredImage::kMaxValues)
      fail(fmt::format("past the limit of {} channels or {:.0f} values", kMaxChannels,
                       StoredImage::kMaxValues));
  }

  void read_part(int part, Image& image) {
    const OIIO::ImageSpec spec = input_->spec();
    const auto count = static_cast<std::size_t>(spec.nchannels);
    check_part(spec, image.channels.size() + count);
    const bool has_margin = spec.width != image.width || spec.height != image.height;
    for (int c = 0; c < spec.nchannels; ++c) {
      Plane plane(image.width, image.height);
      for (int row = 0; has_margin && row < image.height; ++row) std::ranges::fill(plane.row(row), 0.0F);
      const std::string name(spec.channel_name(c));
      image.channels.push_back({part == 0 ? name : fmt::format("{}:{}", part + 1, name), plane});
    }
    const int band = spec.tile_width > 0 ? spec.height : std::min(kRowsPerRead, spec.height);
    Plane values(spec.width * spec.nchannels, band);
    for (int top = 0; top < spec.height; top += band) {
      const int rows = std::min(band, spec.height - top);
      read_rows(part, spec, top, rows, values.row(0).data());
      parallel_for(static_cast<std::size_t>(rows), [&](std::size_t index) {
        const int row = static_cast<int>(index);
        spread(values.row(row), std::span(image.channels).last(count), spec.x - canvas_.xbegin,
               spec.y - canvas_.ybegin + top + row);
      });
    }
  }

  /// A truncated TIFF or JPEG reads as a success, with an error pending.
  void read_rows(int part, const OIIO::ImageSpec& spec, int top, int rows, float* into) {
    const bool done = rows == spec.height
                          ? input_->read_image(part, 0, 0, spec.nchannels, TypeDesc::FLOAT, into)
                          : input_->read_scanlines(part, 0, spec.y + top, spec.y + top + rows, 0, 0,
                                                   spec.nchannels, TypeDesc::FLOAT, into);
    if (!done || input_->has_error()) fail(first_line(input_->geterror()));
  }

  static void spread(std::span<const float> pixels, std::span<Channel> channels, int left, int row) {
    const std::size_t width = pixels.size() / channels.size();
    for (std::size_t c = 0; c < channels.size(); ++c) {
      const std::span<float> into = channels[c].plane.row(row).subspan(static_cast<std::size_t>(left));
      for (std::size_t i = 0; i < width; ++i) into[i] = pixels[i * channels.size() + c];
    }
  }

  std::filesystem::path path_;
  std::unique_ptr<OIIO::ImageInput> input_;
  OIIO::ROI canvas_;
};

std::string attribute_of(const std::filesystem::path& path, const char* name) {
  check_readable(path);
  const auto input = OIIO::ImageInput::open(path.string());
  if (!input) throw Error("{}: not a readable picture: {}", path.string(), first_line(OIIO::geterror()));
  return input->spec().get_string_attribute(name);
}

}  // namespace

// Encoding goes to memory because OpenImageIO often fails to report a full disk.
EncodedImage encode_image(const Image& image, const Encoding& encoding, const std::string& name) {
  EncodedImage encoded;
  OIIO::Filesystem::IOVecOutput memory(encoded.bytes);
  const std::string stand_in = "image" + std::string(encoding.format.extension);
  const auto output = OIIO::ImageOutput::create(stand_in, &memory);
  if (!output) throw Error("{}: cannot encode: {}", name, first_line(OIIO::geterror()));
  std::size_t clipped = 0;
  if (!output->open(stand_in, spec_of(image, encoding)) || !write_pixels(*output, image, encoding, clipped) ||
      !output->close()) {
    throw Error("{}: cannot encode: {}", name, first_line(output->geterror()));
  }
  if (clipped > 0) {
    encoded.warnings.push_back(
        fmt::format("{}: {} pixels are clipped to {}, the largest half; set output.exr_type to float", name,
                    clipped, kLargestHalf));
  }
  return encoded;
}

std::string png_address(const Image& image) {
  ImageFormat format = *image_format_of("view.png");
  format.holds_scene = false;
  const std::vector<unsigned char> bytes = encode_image(image, {format, {}, {}, ""}, "report").bytes;
  return "data:image/png;base64," +
         OIIO::Strutil::base64_encode({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

StoredImage read_image_file(const std::filesystem::path& path) { return Reader(path).read(); }

std::string read_embedded_scene(const std::filesystem::path& path) {
  std::string scene = attribute_of(path, kSceneAttribute);
  if (scene.empty()) {
    throw Error("{}: holds no scene; only the PNG and EXR files that render-blackhole writes do",
                path.string());
  }
  return scene;
}

std::string read_part_mark(const std::filesystem::path& path) { return attribute_of(path, kPartAttribute); }

void set_codec_threads(int threads) {
  OIIO::attribute("threads", threads);
  OIIO::attribute("exr_threads", threads == 1 ? -1 : threads);
}

}  // namespace geodesic::internal
