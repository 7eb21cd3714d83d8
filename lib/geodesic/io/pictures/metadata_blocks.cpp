#include "geodesic/io/pictures/metadata_blocks.h"

#include "geodesic/io/pictures/file_bytes.h"

namespace geodesic::internal {
namespace {

constexpr std::string_view kExifPrefix("Exif\0\0", 6);

/// Finds a box of the ISO base media file format, and returns its contents. A box starts with its size and
/// its type. A size of 1 means that a longer size follows, and one of 0 that the box runs to the end.
std::string_view box_in(std::string_view boxes, std::string_view type) {
  while (boxes.size() >= 8) {
    std::uint64_t size = unsigned_at(boxes, 0, 4);
    const std::uint64_t header = size == 1 ? 16 : 8;
    if (size <= 1) size = size == 1 ? unsigned_at(boxes, 8, 8) : boxes.size();
    if (size < header) break;
    if (bytes_at(boxes, 4, 4) == type) return bytes_at(boxes, header, size - header);
    boxes = bytes_at(boxes, size);
  }
  return {};
}

}  // namespace

// A chunk is a length, a type, the contents and a checksum.
MetadataBlock png_chunk(std::string_view file, std::string_view type) {
  for (std::uint64_t at = 8; at < file.size() && bytes_at(file, at + 4, 4) != "IEND";) {
    const std::uint64_t length = unsigned_at(file, at, 4);
    if (bytes_at(file, at + 4, 4) == type) return bytes_at(file, at + 8, length);
    at += 12 + length;
  }
  return std::nullopt;
}

// A chunk is a type, a little-endian length, and the contents, which are padded to an even length.
MetadataBlock webp_chunk(std::string_view file, std::string_view type) {
  for (std::uint64_t at = 12; at < file.size();) {
    const std::uint64_t length = unsigned_at(file, at + 4, 4, false);
    if (bytes_at(file, at, 4) == type) return bytes_at(file, at + 8, length);
    at += 8 + length + length % 2;
  }
  return std::nullopt;
}

// A segment is a marker, a length that counts itself, and the contents. Metadata precedes the first scan.
MetadataBlock jpeg_exif(std::string_view file) {
  constexpr std::uint64_t kApp1 = 0xffe1;
  constexpr std::uint64_t kStartOfScan = 0xffda;
  for (std::uint64_t at = 2; unsigned_at(file, at, 1) == 0xff && unsigned_at(file, at, 2) != kStartOfScan;) {
    const std::uint64_t length = unsigned_at(file, at + 2, 2);
    const std::string_view contents = bytes_at(bytes_at(file, at + 2, length), 2);
    if (unsigned_at(file, at, 2) == kApp1 && contents.starts_with(kExifPrefix)) return contents;
    at += 2 + length;
  }
  return std::nullopt;
}

// The `meta` box has four bytes of version and flags before its children.
MetadataBlock heif_color_box(std::string_view file) {
  const std::string_view color =
      box_in(box_in(box_in(bytes_at(box_in(file, "meta"), 4), "iprp"), "ipco"), "colr");
  return color.empty() ? MetadataBlock() : color;
}

// Exif data is a TIFF file. Each entry of its first directory is a tag, a type, a count and a value.
std::optional<int> exif_orientation(std::string_view exif) {
  constexpr std::uint64_t kOrientationTag = 274;
  constexpr std::uint64_t kLongType = 4;
  if (exif.starts_with(kExifPrefix)) exif.remove_prefix(kExifPrefix.size());
  const auto number = [&](std::uint64_t at, std::size_t size) {
    return unsigned_at(exif, at, size, exif.starts_with("MM"));
  };
  const std::uint64_t directory = number(4, 4);
  for (std::uint64_t i = 0; i < number(directory, 2); ++i) {
    const std::uint64_t entry = directory + 2 + 12 * i;
    if (number(entry, 2) == kOrientationTag)
      return static_cast<int>(number(entry + 8, number(entry + 2, 2) == kLongType ? 4 : 2));
  }
  return std::nullopt;
}

}  // namespace geodesic::internal
