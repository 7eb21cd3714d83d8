#include "geodesic/base/files/audio_containers.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/files/audio_bytes.h"

namespace geodesic::internal {
namespace {

/// Each stream's first page has the flag 2 (RFC 3533). The first pages of the streams of one link are
/// adjacent.
std::size_t next_ogg_link(std::string_view bytes) {
  constexpr std::string_view kFirstPage("OggS\0\2", 6);
  std::size_t at = 0;
  while (bytes_at(bytes, at).starts_with(kFirstPage)) at = bytes.find("OggS", at + 1);
  return bytes.find(kFirstPage, at);
}

/// The signature is followed by the header of a STREAMINFO block of 34 bytes, whose first bit may be set (RFC
/// 9639).
std::size_t next_flac_file(std::string_view bytes) {
  std::size_t at = bytes.find("fLaC", 1);
  while (at != std::string_view::npos && (big_endian_at(bytes, at + 4, 4) & 0x7fffffffU) != 34)
    at = bytes.find("fLaC", at + 1);
  return at;
}

/// Returns the end of the bytes if anything but another WAV file follows the first.
std::size_t next_wav_file(std::string_view bytes) {
  const std::size_t end = riff_size(bytes);
  return bytes_at(bytes, end).starts_with("RIFF") ? end : std::string_view::npos;
}

/// Returns the contents of each box of a type. A box starts with its size and its type (ISO/IEC 14496-12).
std::vector<std::string_view> mp4_boxes(std::string_view bytes, std::string_view wanted) {
  std::vector<std::string_view> found;
  while (bytes.size() >= 8) {
    const std::string_view type = bytes.substr(4, 4);
    const std::uint64_t code = big_endian_at(bytes, 0, 4);
    const std::uint64_t size = code == 0 ? bytes.size() : code == 1 ? big_endian_at(bytes, 8, 8) : code;
    if (size > bytes.size() && (type == "mdat" || type == "moov" || type == "moof"))
      throw Error("it is cut short");
    if (size < 8 || size > bytes.size()) break;
    if (type == wanted) found.push_back(bytes_at(bytes.substr(0, size), code == 1 ? 16 : 8));
    bytes.remove_prefix(size);
  }
  return found;
}

}  // namespace

std::vector<std::string_view> chained_files(std::string_view bytes) {
  const auto next_file = bytes.starts_with("OggS")   ? next_ogg_link
                         : bytes.starts_with("fLaC") ? next_flac_file
                         : bytes.starts_with("RIFF") ? next_wav_file
                                                     : nullptr;
  std::vector<std::string_view> files;
  while (next_file != nullptr && !bytes.empty()) {
    files.push_back(bytes.substr(0, next_file(bytes)));
    bytes.remove_prefix(files.back().size());
  }
  return files;
}

// The signature is followed by the size of the rest, in four bytes of which the last is the most significant.
std::size_t riff_size(std::string_view bytes) {
  std::size_t size = 0;
  for (std::size_t at = 7; at >= 4; --at) size = size << 8U | big_endian_at(bytes, at, 1);
  return 8 + size;
}

bool is_mp4(std::string_view bytes) { return bytes_at(bytes, 4, 4) == "ftyp"; }

double mp4_seconds(std::string_view bytes) {
  const std::vector<std::string_view> movies = mp4_boxes(bytes, "moov");
  if (movies.empty()) throw Error("it is cut short or damaged: it has no index");
  if (mp4_boxes(bytes, "ftyp").size() > 1 && movies.size() > 1)
    throw Error("it is {} MP4 files in a row, which cannot be joined in that way", movies.size());
  const std::vector<std::string_view> headers = mp4_boxes(movies[0], "mvhd");
  if (headers.empty()) return 0;
  // A version and flags come first. Then follow two dates, the ticks per second, and the length in ticks.
  const std::size_t word = headers[0].starts_with('\1') ? 8 : 4;
  const std::uint64_t ticks_per_second = big_endian_at(headers[0], 4 + 2 * word, 4);
  const std::uint64_t ticks = big_endian_at(headers[0], 8 + 2 * word, word);
  const bool is_unknown = ticks_per_second == 0 || ticks == ~std::uint64_t{0} >> (64 - 8 * word);
  return is_unknown ? 0 : static_cast<double>(ticks) / static_cast<double>(ticks_per_second);
}

}  // namespace geodesic::internal
