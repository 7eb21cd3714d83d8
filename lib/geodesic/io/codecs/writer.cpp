#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/version.h"
#include "geodesic/io/codecs/open_image_io.h"

namespace geodesic::internal {
namespace {

using OIIO::TypeDesc;

/// Files carry this date in place of the current time, so that the same image always gives the same bytes.
constexpr const char* kFixedDate = "1979:01:01 00:00:00";
constexpr float kLargestHalf = 65504;
constexpr int kRowsPerWrite = 256;

TypeDesc type_of(SampleType type) {
  switch (type) {
    case SampleType::uint8:
      return TypeDesc::UINT8;
    case SampleType::uint16:
      return TypeDesc::UINT16;
    case SampleType::float16:
      return TypeDesc::HALF;
    case SampleType::float32:
      break;
  }
  return TypeDesc::FLOAT;
}

/// Returns the name that OpenImageIO uses for a compression method.
const char* codec_name_of(ExrCompression compression) {
  switch (compression) {
    case ExrCompression::zip:
      return "zip";
    case ExrCompression::piz:
      return "piz";
    case ExrCompression::none:
      break;
  }
  return "none";
}

TypeDesc type_of(const Encoding& encoding) {
  switch (encoding.format.codec) {
    case Codec::png:
      return type_of(encoding.settings.png_type);
    case Codec::tiff:
      return type_of(encoding.settings.tiff_type);
    case Codec::exr:
      return type_of(encoding.settings.exr_type);
    case Codec::jpeg:
      return TypeDesc::UINT8;
    case Codec::hdr:
      break;
  }
  return TypeDesc::FLOAT;
}

void add_exr_geometry_and_colors(const Encoding& encoding, OIIO::ImageSpec& spec) {
  if (const std::optional<Crop>& crop = encoding.crop) {
    spec.x = crop->region.left;
    spec.y = crop->region.top;
    spec.full_width = crop->full_width;
    spec.full_height = crop->full_height;
  }
  if (encoding.space == nullptr) return;
  const auto& [red, green, blue, white] = encoding.space->primaries;
  std::vector<float> numbers;
  for (const Point p : {red, green, blue, white})
    numbers.insert(numbers.end(), {static_cast<float>(p.x), static_cast<float>(p.y)});
  spec.attribute("chromaticities", TypeDesc(TypeDesc::FLOAT, 8), numbers.data());
}

void add_codec_options(const Encoding& encoding, OIIO::ImageSpec& spec) {
  switch (encoding.format.codec) {
    case Codec::jpeg:
      spec.attribute("Compression", fmt::format("jpeg:{}", encoding.settings.jpeg_quality));
      spec.attribute("jpeg:subsampling", "4:4:4");
      break;
    case Codec::tiff:
      spec.attribute("DateTime", kFixedDate);
      spec.attribute(kSoftwareAttribute, program_signature());
      // Writing Exif data to a file in memory would lose the main TIFF directory.
      spec.attribute("tiff:write_exif", 0);
      if (const std::string& profile = encoding.icc_profile; !profile.empty())
        spec.attribute("ICCProfile", TypeDesc(TypeDesc::UINT8, static_cast<int>(profile.size())),
                       profile.data());
      break;
    case Codec::exr:
      spec.attribute("DateTime", kFixedDate);
      spec.attribute(kSoftwareAttribute, program_signature());
      spec.attribute("compression", codec_name_of(encoding.settings.exr_compression));
      add_exr_geometry_and_colors(encoding, spec);
      break;
    case Codec::png:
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

/// Limits a pixel's colour to what the file format can store. Returns whether the pixel was too bright.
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
    const int origin = output.spec().y;
    if (!output.write_scanlines(origin + top, origin + bottom, 0, TypeDesc::FLOAT, values.data()))
      return false;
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

}  // namespace

// The image is encoded in memory, because OpenImageIO often fails to report a full disk.
EncodedImage encode_with_codec(const Image& image, const Encoding& encoding, const std::string& name) {
  EncodedImage encoded;
  OIIO::Filesystem::IOVecOutput memory(encoded.bytes);
  const std::string stand_in = "image" + std::string(encoding.format.extension);
  const auto output = OIIO::ImageOutput::create(stand_in, &memory);
  if (!output) throw Error("{}: cannot encode: {}", name, first_line_of(OIIO::geterror()));
  std::size_t clipped = 0;
  if (!output->open(stand_in, spec_of(image, encoding)) || !write_pixels(*output, image, encoding, clipped) ||
      !output->close()) {
    throw Error("{}: cannot encode: {}", name, first_line_of(output->geterror()));
  }
  if (clipped > 0) {
    encoded.warnings.push_back(
        fmt::format("{}: {} pixels are clipped to {}, the largest half; set output.exr_type to float", name,
                    clipped, kLargestHalf));
  }
  return encoded;
}

}  // namespace geodesic::internal
