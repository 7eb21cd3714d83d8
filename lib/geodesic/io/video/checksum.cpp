#include "geodesic/io/video/checksum.h"

#include <fstream>
#include <optional>

#include "geodesic/base/core/error.h"
#include "geodesic/base/image/image.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kChecksumDigits = 16;

std::string text_before_checksum(const Video& video) { return video.mark + " Checksum "; }

/// Reads up to `count` bytes. The stream stays usable at the end of the file.
std::string read_bytes(std::fstream& file, std::size_t count) {
  std::string bytes(count, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  file.clear();
  return bytes;
}

struct Checksum {
  std::size_t offset;  ///< Where its digits are in the file.
  std::string stored, computed;
};

std::optional<Checksum> checksum_in(std::fstream& file, const Video& video) {
  // ffmpeg writes the comment before the first frame. In an MP4 file it follows the index, which grows with
  // the number of frames and with the length of the sound.
  const double index_bytes = 128.0 * video.frames + 1024.0 * video.frames / video.fps;
  const std::string head = read_bytes(file, 65536 + static_cast<std::size_t>(std::min(index_bytes, 1e9)));
  const std::string before = text_before_checksum(video);
  const std::size_t found = head.find(before);
  if (found == std::string::npos || found + before.size() + kChecksumDigits > head.size())
    return std::nullopt;
  const std::size_t offset = found + before.size();
  std::string hash = hash_of_bytes(head.substr(0, offset) + head.substr(offset + kChecksumDigits));
  for (std::string chunk; !(chunk = read_bytes(file, std::size_t{1} << 20U)).empty();)
    hash = hash_of_bytes(chunk.append(hash));
  return Checksum{offset, head.substr(offset, kChecksumDigits), hash};
}

}  // namespace

std::string comment_of(const Video& video) {
  return text_before_checksum(video) + std::string(kChecksumDigits, '0') + '.';
}

void write_checksum(const Video& video, const std::filesystem::path& file) {
  std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
  const std::optional<Checksum> checksum = checksum_in(stream, video);
  if (!checksum) return;
  stream.seekp(static_cast<std::streamoff>(checksum->offset)) << checksum->computed << std::flush;
  if (!stream) throw Error("{}: cannot write its checksum", video.path.string());
}

bool has_valid_checksum(const Video& video) {
  std::fstream stream(video.path, std::ios::in | std::ios::binary);
  const std::optional<Checksum> checksum = checksum_in(stream, video);
  return checksum && checksum->stored == checksum->computed;
}

}  // namespace geodesic::internal
