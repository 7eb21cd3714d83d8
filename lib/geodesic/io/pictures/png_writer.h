// Writes PNG files with libpng and zlib. Most renders end as PNG files, and these need not wait for
// OpenImageIO.
#pragma once

#include "geodesic/io/pictures/image_file.h"

namespace geodesic::internal {

/// Encodes the image on all threads. The bytes do not depend on their number. Messages refer to the file as
/// `name`.
std::vector<unsigned char> encode_png(const Image& image, const Encoding& encoding, const std::string& name);

}  // namespace geodesic::internal
