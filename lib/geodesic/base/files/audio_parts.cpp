#include "geodesic/base/files/audio_parts.h"

#include <fstream>

#include "geodesic/base/core/error.h"
#include "geodesic/base/files/audio_containers.h"
#include "geodesic/base/files/audio_tags.h"
#include "geodesic/base/files/files.h"

namespace geodesic::internal {
namespace {

using SharedBytes = std::shared_ptr<const std::string>;

SharedBytes audio_bytes(const std::filesystem::path& path) {
  return std::make_shared<std::string>(read_file(path, std::size_t{2} << 30U));
}

/// Tells from its first bytes whether a file needs a closer look. This spares large WAV files from being
/// loaded.
bool may_have_parts(const std::filesystem::path& path) {
  std::string head(32, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(head.data(), std::ssize(head));
  if (head.starts_with("RIFF")) return file.seekg(static_cast<std::streamoff>(riff_size(head))).peek() == 'R';
  return tag_size(head) > 0 || frame_header(head) || is_mp4(head) || !chained_files(head).empty();
}

std::vector<AudioPart> parts_of_frames(const SharedBytes& bytes) {
  std::vector<AudioPart> parts;
  for (const FrameStream& stream : frame_streams(*bytes))
    parts.emplace_back(
        [bytes, stream] { return stream.format.is_adts() ? adts_decoder(stream) : mpeg_decoder(stream); });
  return parts;
}

/// Returns nothing if libsndfile is to read the file as a whole.
std::vector<AudioPart> parts_by_signature(const std::filesystem::path& path) {
  const SharedBytes bytes = audio_bytes(path);
  if (is_mp4(*bytes)) return {[path, seconds = mp4_seconds(*bytes)] { return mp4_decoder(path, seconds); }};
  std::string_view start = after_tags(*bytes);
  start.remove_prefix(std::min(start.find_first_not_of('\0'), start.size()));
  if (starts_with_frames(start)) return parts_of_frames(bytes);
  std::vector<AudioPart> parts;
  for (const std::string_view file : chained_files(start))
    parts.emplace_back([bytes, file] { return sndfile_memory_decoder(file); });
  return parts.size() > 1 ? parts : std::vector<AudioPart>();
}

}  // namespace

std::vector<AudioPart> audio_parts(const std::filesystem::path& path) {
  std::vector<AudioPart> parts;
  if (may_have_parts(path)) parts = parts_by_signature(path);
  // libsndfile also finds MPEG audio that follows other data, such as the header of a WAV file.
  if (parts.empty() && sndfile_decoder(path)->is_mpeg) parts = parts_of_frames(audio_bytes(path));
  if (parts.empty()) parts.emplace_back([path] { return sndfile_decoder(path); });
  return parts;
}

}  // namespace geodesic::internal
