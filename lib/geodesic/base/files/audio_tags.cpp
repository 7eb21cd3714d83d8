#include "geodesic/base/files/audio_tags.h"

#include "geodesic/base/files/audio_bytes.h"

namespace geodesic::internal {
namespace {

/// The header has 10 bytes. It ends with the size of the contents, in four bytes of seven bits each.
std::size_t id3v2_size(std::string_view bytes) {
  if (!bytes.starts_with("ID3")) return 0;
  const std::uint64_t version = big_endian_at(bytes, 3, 2);
  if (version != 0x200 && version != 0x300 && version != 0x400) return 0;
  if ((big_endian_at(bytes, 6, 4) & 0x80808080U) != 0) return 0;
  std::size_t size = 0;
  for (std::size_t i = 6; i < 10; ++i) size = size << 7U | big_endian_at(bytes, i, 1);
  const bool has_footer = version == 0x400 && (big_endian_at(bytes, 5, 1) & 0x10U) != 0;
  return size + (has_footer ? 20 : 10);
}

}  // namespace

std::size_t tag_size(std::string_view bytes) {
  constexpr std::string_view kLyrics3 = "LYRICSBEGIN";
  if (bytes.starts_with("TAG")) return 128;
  if (bytes.starts_with("APETAGEX")) return 32;
  return bytes.starts_with(kLyrics3) ? kLyrics3.size() : id3v2_size(bytes);
}

bool is_certainly_tag(std::string_view bytes) { return !bytes.starts_with("TAG") && tag_size(bytes) > 0; }

std::string_view after_tags(std::string_view bytes) {
  while (const std::size_t size = tag_size(bytes)) bytes = bytes_at(bytes, size);
  return bytes;
}

}  // namespace geodesic::internal
