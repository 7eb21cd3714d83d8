// Finds the metadata in picture files that OpenImageIO 2.4 does not pass on. Each function takes the bytes of
// a whole file, and returns the contents of the first such block, or nothing.
#pragma once

#include <optional>
#include <string_view>

namespace geodesic::internal {

using MetadataBlock = std::optional<std::string_view>;

MetadataBlock png_chunk(std::string_view file, std::string_view type);
MetadataBlock webp_chunk(std::string_view file, std::string_view type);

/// Returns the APP1 segment of a JPEG file that holds Exif data.
MetadataBlock jpeg_exif(std::string_view file);

/// Returns the `colr` property of a HEIF or AVIF file. Writers list that of the main picture first.
MetadataBlock heif_color_box(std::string_view file);

/// Returns the orientation in a block of Exif data, if it has one.
std::optional<int> exif_orientation(std::string_view exif);

}  // namespace geodesic::internal
