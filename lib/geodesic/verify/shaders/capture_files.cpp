#include "geodesic/verify/shaders/capture_files.h"

#include <cassert>

#include "geodesic/base/core/error.h"
#include "geodesic/io/pictures/image_file.h"

namespace geodesic::internal {

Image as_on_screen(const Image& image) {
  Image shown = {image.width, image.height, {}};
  for (const NamedChannel& channel : std::span(image.channels).first(3)) {
    Channel linear(image.width, image.height);
    for (int row = 0; row < image.height; ++row) {
      std::ranges::transform(channel.pixels.row(row), linear.row(row).begin(), [](float code) {
        return std::isnan(code) ? 0 : static_cast<float>(srgb_to_linear(std::clamp(code, 0.0F, 1.0F)));
      });
    }
    shown.channels.push_back({channel.name, linear});
  }
  shown.channels.push_back({"A", Channel::uniform(image.width, 1)});
  return shown;
}

void check_capture_output(const std::filesystem::path& path) {
  const ImageFormat* format = image_format_of(path);
  if (format == nullptr || format->codec == Codec::hdr) {
    throw Error("{}: a capture can be written as .exr or .tif (floats), or .png or .jpg", path.string());
  }
  check_writable(path);
}

std::vector<unsigned char> encode_capture(const Image& image, const std::filesystem::path& path) {
  ImageFormat format = *image_format_of(path);
  format.holds_scene = false;
  return encode_image(image, {format, {.tiff_type = SampleType::float32}, {}, ""}, path.string()).bytes;
}

void save_capture(const Image& image, std::span<const std::filesystem::path> paths) {
  assert(image.channels.size() >= Image::kColorChannels);
  FileTransaction files;
  for (const std::filesystem::path& path : paths) {
    check_capture_output(path);
    const Codec codec = image_format_of(path)->codec;
    const bool keeps_floats = codec == Codec::exr || codec == Codec::tiff;
    const std::vector<unsigned char> bytes = encode_capture(keeps_floats ? image : as_on_screen(image), path);
    files.write(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  files.commit();
}

}  // namespace geodesic::internal
