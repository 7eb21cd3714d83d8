// Reads and writes picture files with OpenImageIO. Other code reaches these functions through Codecs.
#pragma once

#include "geodesic/io/pictures/image_file.h"

namespace geodesic::internal {

/// Returns the first line of a text. It shortens the codecs' error messages, which can have many lines.
inline std::string first_line_of(const std::string& text) { return text.substr(0, text.find('\n')); }

StoredImage read_with_codec(const std::filesystem::path& path);
/// Returns a text attribute of a file, which is empty if the file has none.
std::string read_attribute_with_codec(const std::filesystem::path& path, const char* name);
/// The format must not be PNG, which png_writer.h encodes.
EncodedImage encode_with_codec(const Image& image, const Encoding& encoding, const std::string& name);

}  // namespace geodesic::internal
