// Reading and writing of image files. All but the writing of PNG files goes through OpenImageIO, which is
// loaded when it is first needed.
#pragma once

#include <thread>

#include "geodesic/base/core/tile.h"
#include "geodesic/base/image/display.h"
#include "geodesic/base/image/output_settings.h"
#include "geodesic/base/image/stored_image.h"
#include "geodesic/io/pictures/image_formats.h"

namespace geodesic::internal {

/// These metadata attributes store the scene that was rendered, and which part of a split frame a file holds.
inline constexpr const char* kSceneAttribute = "RenderBlackholeScene";
inline constexpr const char* kPartAttribute = "RenderBlackholePart";
/// This attribute of PNG, EXR and TIFF files names the program that wrote them, and its version.
inline constexpr const char* kSoftwareAttribute = "Software";

/// Everything besides the pixels that determines the contents of an image file.
struct Encoding {
  ImageFormat format;
  OutputSettings settings;
  Display display;
  std::string scene;  ///< Formats that can embed a scene store this ASCII text.
  std::optional<double> dpi = {};
  std::string part = {};          ///< If the image is one part of a split frame, this identifies the part.
  std::optional<Crop> crop = {};  ///< An EXR file keeps it as its data and display windows.
  /// If this is set, the image is light, and a float file holds it in this space. Otherwise its values stay
  /// as they are.
  const OutputSpace* space = nullptr;
  std::string icc_profile = {};  ///< encode_image fills this in for a TIFF file.
};

struct EncodedImage {
  std::vector<unsigned char> bytes;
  std::vector<std::string> warnings;
};

/// Encodes an image in memory. The same input always gives the same bytes. Messages refer to the file as
/// `name`.
EncodedImage encode_image(const Image& image, const Encoding& encoding, const std::string& name);

/// Encodes an image as PNG and returns it as a `data:` URL, for embedding in a web page.
std::string png_data_url(const Image& image);

/// Reads any format that OpenImageIO supports, as float32. It throws if any part of the file is damaged or
/// missing. The channels of a second subimage are named "2:R", "2:G" and so on. The image is upright and cut
/// to its display window. Its values are as stored, and its tags say which colours they stand for.
StoredImage read_image_file(const std::filesystem::path& path);

/// Returns the scene that is embedded in an image file. It throws if the file has none.
std::string read_embedded_scene(const std::filesystem::path& path);

/// Returns the Encoding::part that a file was written with. It is empty unless the file is part of a split
/// frame.
std::string read_part_id(const std::filesystem::path& path);

/// Returns the file's kSoftwareAttribute, which is empty if the file has none.
std::string read_software(const std::filesystem::path& path);

/// Sets the number of threads that the codecs use, for the whole process.
void set_codec_threads(int threads);

/// Returns whether writing this file needs OpenImageIO.
bool needs_codecs(const std::filesystem::path& output);

/// Starts to load OpenImageIO, so that it is ready when a render ends. A failure is reported when it is used.
[[nodiscard]] std::jthread load_codecs_in_background();

}  // namespace geodesic::internal
