// Picture files, through OpenImageIO.
#pragma once

#include "geodesic/image/display.h"
#include "geodesic/io/image_formats.h"
#include "geodesic/io/output_settings.h"

namespace geodesic::internal {

struct Encoding {
  ImageFormat format;
  OutputSettings settings;
  Display display;
  std::string scene;  ///< ASCII, for the formats that hold a scene.
};

struct EncodedImage {
  std::vector<unsigned char> bytes;
  std::vector<std::string> warnings;
};

/// The same bytes for the same input. `name` is for messages.
EncodedImage encode_image(const Image& image, const Encoding& encoding, const std::string& name);

/// Throws if the file holds none.
std::string read_embedded_scene(const std::filesystem::path& path);

/// For compression, in this whole process.
void set_codec_threads(int threads);

}  // namespace geodesic::internal
