// Decodes AAC, and whatever else an MP4 file holds, with the ffmpeg program. The format is named and only one
// protocol is allowed, so that a file cannot pose as a playlist and make ffmpeg open anything else.
#include <bit>
#include <system_error>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/audio_bytes.h"
#include "geodesic/base/files/audio_decoder.h"
#include "geodesic/base/files/process.h"

namespace geodesic::internal {
namespace {

/// Returns a temporary file without a name that holds these bytes, ready for reading.
std::unique_ptr<std::FILE, int (*)(std::FILE*)> unnamed_file_of(const std::vector<std::string_view>& runs) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  const auto write = [&](std::string_view run) {
    return std::fwrite(run.data(), 1, run.size(), file.get()) == run.size();
  };
  if (!file || !std::ranges::all_of(runs, write) || std::fflush(file.get()) != 0 ||
      std::fseek(file.get(), 0, SEEK_SET) != 0)
    throw Error("cannot write a temporary file: {}", std::generic_category().message(errno));
  return file;
}

/// ffmpeg sends Sun's AU format: a header of big-endian 32-bit words, followed by big-endian floats.
class FfmpegDecoder : public AudioDecoder {
 public:
  FfmpegDecoder(const char* format, const std::string& protocol, const std::string& location,
                const std::vector<std::string_view>& input, double seconds) {
    std::vector<std::string> arguments =
        split(fmt::format("ffmpeg -nostdin -hide_banner -loglevel error -xerror -protocol_whitelist {} "
                          "-format_whitelist {} -f {} -i",
                          protocol, format, format),
              ' ');
    arguments.push_back(protocol + ':' + location);
    for (const std::string& word : split("-map 0:a:0 -map_metadata -1 -c:a pcm_f32be -f au pipe:1", ' '))
      arguments.push_back(word);
    try {
      ffmpeg_.emplace(arguments, unnamed_file_of(input).get());
    } catch (const std::system_error& error) {
      throw Error(
          "AAC and M4A need ffmpeg, which cannot be started: {}; install it, or convert the file to FLAC",
          error.code().message());
    }
    read_header();
    stated_seconds = seconds;
  }

  std::vector<float> next() override {
    const std::string bytes = take(sizeof(float) * channels * 4096);
    std::vector<float> samples(bytes.size() / sizeof(float) / channels * channels);
    for (std::size_t i = 0; i < samples.size(); ++i)
      samples[i] = std::bit_cast<float>(static_cast<std::uint32_t>(big_endian_at(bytes, 4 * i, 4)));
    return samples;
  }

 private:
  void read_header() {
    constexpr std::size_t kFixedBytes = 24;
    const std::string header = take(kFixedBytes);
    const std::size_t size = big_endian_at(header, 4, 4);
    rate = static_cast<int>(big_endian_at(header, 16, 4));
    channels = big_endian_at(header, 20, 4);
    if (size < kFixedBytes || size > 65536 || channels < 1 || channels > 1024)
      throw Error("ffmpeg found no sound in it");
    take(size - kFixedBytes);
  }

  /// Returns the next bytes of the output. At its end, it throws if ffmpeg failed.
  std::string take(std::size_t count) {
    if (!ffmpeg_) return {};
    std::string bytes(count, '\0');
    bytes.resize(ffmpeg_->read_output(bytes));
    if (bytes.size() == count) return bytes;
    const std::optional<std::string> failure = ffmpeg_->finish();
    ffmpeg_.reset();
    if (failure) throw Error("ffmpeg failed with {}", *failure);
    return bytes;
  }

  std::optional<Process> ffmpeg_;
};

}  // namespace

std::unique_ptr<AudioDecoder> adts_decoder(const FrameStream& stream) {
  return std::make_unique<FfmpegDecoder>("aac", "pipe", "0", stream.runs, stream.seconds());
}

std::unique_ptr<AudioDecoder> mp4_decoder(const std::filesystem::path& path, double stated_seconds) {
  return std::make_unique<FfmpegDecoder>("mov", "file", path.string(), std::vector<std::string_view>(),
                                         stated_seconds);
}

}  // namespace geodesic::internal
