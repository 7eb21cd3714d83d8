#include "geodesic/base/files/audio_tags.h"

#include "geodesic/base/files/audio_bytes.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kApeFooterBytes = 32;

/// The header has 10 bytes. It ends with the size of the contents, in four bytes of seven bits each.
std::size_t id3v2_size(std::string_view bytes) {
  const std::uint64_t version = big_endian_at(bytes, 3, 2);
  if (!bytes.starts_with("ID3") || (version != 0x200 && version != 0x300 && version != 0x400)) return 0;
  if ((big_endian_at(bytes, 6, 4) & 0x80808080U) != 0) return 0;
  std::size_t size = 0;
  for (std::size_t i = 6; i < 10; ++i) size = size << 7U | big_endian_at(bytes, i, 1);
  const bool has_footer = version == 0x400 && (big_endian_at(bytes, 5, 1) & 0x10U) != 0;
  return size + (has_footer ? 20 : 10);
}

/// An APE tag's header and footer differ only in this flag. Both give the size of the items plus the footer.
bool is_ape_header(std::string_view bytes) { return (little_endian_at(bytes, 20, 4) & 1U << 29U) != 0; }

/// The tag ends with "LYRICS200" or "LYRICSEND".
std::size_t lyrics3_size(std::string_view bytes) {
  if (!bytes.starts_with("LYRICSBEGIN")) return 0;
  const std::size_t end = bytes.find("LYRICS", 1);
  return end == std::string_view::npos ? 0 : end + 9;
}

}  // namespace

std::size_t searchable_tag_size(std::string_view bytes) {
  if (!bytes.starts_with("APETAGEX")) return id3v2_size(bytes);
  return kApeFooterBytes + (is_ape_header(bytes) ? little_endian_at(bytes, 12, 4) : 0);
}

std::size_t tag_size(std::string_view bytes) {
  if (bytes.starts_with("TAG")) return std::min<std::size_t>(bytes.size(), 128);
  return std::max(searchable_tag_size(bytes), lyrics3_size(bytes));
}

std::size_t ape_items_size(std::string_view bytes) {
  if (!bytes.starts_with("APETAGEX") || is_ape_header(bytes)) return 0;
  return std::max<std::size_t>(little_endian_at(bytes, 12, 4), kApeFooterBytes) - kApeFooterBytes;
}

std::string_view after_tags(std::string_view bytes) {
  while (const std::size_t size = tag_size(bytes)) bytes = bytes_at(bytes, size);
  return bytes;
}

}  // namespace geodesic::internal
