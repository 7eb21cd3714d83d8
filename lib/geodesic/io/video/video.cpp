#include "geodesic/io/video/video.h"

#include <algorithm>
#include <array>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/audio_excerpt.h"
#include "geodesic/base/files/files.h"
#include "geodesic/base/files/process.h"
#include "geodesic/io/video/checksum.h"

namespace geodesic::internal {
namespace {

using Arguments = std::vector<std::string>;

enum class Container { mp4, webm, gif };

std::optional<Container> container_of(const std::filesystem::path& path) {
  static const std::array<Choice<Container>, 3> kExtensions = {
      {{Container::mp4, ".mp4"}, {Container::webm, ".webm"}, {Container::gif, ".gif"}}};
  const auto* found = std::ranges::find(kExtensions, extension_of(path), &Choice<Container>::name);
  return found == kExtensions.end() ? std::nullopt : std::optional(found->value);
}

/// Browsers slow down any GIF whose frame rate is higher than this.
constexpr double kMaxGifFps = 50;

Arguments operator+(Arguments arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

/// Adds the prefix that keeps ffmpeg from taking a file name for an option or a URL.
std::string as_file(const std::filesystem::path& path) { return "file:" + path.string(); }

class Encoder {
 public:
  Encoder(const Video& video, const FrameSource& frame)
      : video_(video), frame_(frame), container_(container_of(video.path).value()) {
    // The H.264 that browsers play stores colour at half resolution, so the width and height must be even.
    if (container_ != Container::mp4) return;
    width_ += width_ % 2;
    height_ += height_ % 2;
  }

  void write(FileTransaction& files) const {
    const std::filesystem::path file = files.reserve(video_.path);
    const std::string target = as_file(file);
    FileTransaction scratch;
    if (container_ != Container::gif) {
      run(sound_track(scratch) + codec() +
          Arguments{"-metadata", "comment=" + comment_of(video_), "-f",
                    container_ == Container::mp4 ? "mp4" : "webm", target});
      return write_checksum(video_, file);
    }
    // The palette is computed in a separate pass, because ffmpeg would otherwise keep every frame in memory.
    const std::string palette = as_file(scratch.reserve(video_.path));
    const std::string rate_filter = fmt::format("fps={}", std::min(video_.fps, kMaxGifFps));
    const int colors = std::clamp(video_.quality * video_.quality * 256 / 4900, 8, 256);
    run({"-vf", fmt::format("palettegen=max_colors={}:reserve_transparent={:d}", colors, video_.has_alpha),
         "-c:v", "png", "-f", "image2pipe", palette});
    run({"-f", "png_pipe", "-i", palette, "-lavfi",
         "[0:v]" + rate_filter + ":eof_action=pass[v];[v][1:v]paletteuse=dither=bayer:bayer_scale=4", "-loop",
         "0", "-f", "gif", target});
  }

 private:
  /// ffmpeg gets the samples that were analysed, because it would time joined files and some MP3 files
  /// differently. Surround sound is the exception: only its file says which channel is which.
  Arguments sound_input(double seconds, FileTransaction& scratch) const {
    AudioFile sound(video_.audio);
    if (sound.channels() > 2)
      return {"-protocol_whitelist", "file", "-ss", fmt::format("{:.6f}", video_.audio_start), "-i",
              as_file(video_.audio)};
    const std::filesystem::path excerpt = scratch.reserve(video_.path);
    const std::string format = fmt::format("-f f32le -ar {} -ac {} -i", sound.rate(), sound.channels());
    if (!write_excerpt(std::move(sound), video_.audio_start, seconds, excerpt))
      throw Error("{}: cannot write its sound to a temporary file; the disk may be full",
                  video_.path.string());
    return split(format, ' ') + Arguments{as_file(excerpt)};
  }

  Arguments sound_track(FileTransaction& scratch) const {
    if (video_.audio.empty()) return {};
    const double seconds = video_.frames / video_.fps;
    return sound_input(seconds, scratch) +
           split(fmt::format("-map 0:v -map 1:a:0 -af apad=whole_dur={0:.6f},atrim=end={0:.6f} -ar 48000 -ac "
                             "2 -b:a 192k -c:a {1} -map_metadata -1",
                             seconds, container_ == Container::mp4 ? "aac" : "libopus"),
                 ' ');
  }

  /// The colour tags are given twice, because older versions of ffmpeg take them from the options and newer
  /// ones from the frames.
  Arguments codec() const {
    const Arguments common = split(
        fmt::format(
            "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,"
            "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv "
            "-pix_fmt {} -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
            "-fflags +bitexact -flags +bitexact",
            video_.has_alpha ? "yuva420p" : "yuv420p"),
        ' ');
    const int loss = 100 - video_.quality;
    return common +
           split(container_ == Container::mp4
                     ? fmt::format("-c:v libx264 -crf {} -movflags +faststart", 6 + loss * 2 / 5)
                     : fmt::format("-c:v libvpx-vp9 -crf {} -b:v 0 -row-mt 1 -cpu-used 3", 8 + loss * 5 / 9),
                 ' ');
  }

  /// Pads a frame to the encoded size by repeating its last column and row.
  std::vector<unsigned char> padded(std::vector<unsigned char> codes) const {
    if (width_ == video_.width && height_ == video_.height) return codes;
    const std::ptrdiff_t pixel = video_.has_alpha ? 4 : 3;
    std::vector<unsigned char> result;
    for (int row = 0; row < height_; ++row) {
      const auto end = codes.begin() + pixel * video_.width * std::min(row + 1, video_.height);
      result.insert(result.end(), end - pixel * video_.width, end);
      result.insert(result.end(), end - pixel * (width_ - video_.width), end);
    }
    return result;
  }

  void run(const Arguments& rest) const {
    const Arguments input = split(
        fmt::format(
            "ffmpeg -hide_banner -loglevel error -y -f rawvideo -pix_fmt {} -s {}x{} -framerate {} -i pipe:0",
            video_.has_alpha ? "rgba" : "rgb24", width_, height_, video_.fps),
        ' ');
    std::optional<Process> ffmpeg;
    try {
      ffmpeg.emplace(input + rest);
    } catch (const std::system_error& error) {
      throw Error(
          "{}: a video needs ffmpeg, which cannot be started: {}; install it, or write numbered frames",
          video_.path.string(), error.code().message());
    }
    int sent = 0;
    while (sent < video_.frames && ffmpeg->write_input(padded(frame_(sent)))) ++sent;
    if (const auto failure = ffmpeg->finish())
      throw Error("{}: ffmpeg failed with {}", video_.path.string(), *failure);
    std::error_code is_stream;
    if (sent < video_.frames ||
        std::filesystem::file_size(rest.back().substr(as_file("").size()), is_stream) == 0)
      throw Error("{}: ffmpeg stopped before it had written the video", video_.path.string());
  }

  const Video& video_;
  const FrameSource& frame_;
  Container container_;
  int width_ = video_.width;
  int height_ = video_.height;
};

}  // namespace

bool is_video(const std::filesystem::path& path) { return container_of(path).has_value(); }

void write_video(const Video& video, const FrameSource& frame) {
  FileTransaction files;
  Encoder(video, frame).write(files);
  files.commit();
}

void check_video(Video video) {
  if (video.has_alpha && container_of(video.path) == Container::mp4)
    throw Error("{}: MP4 cannot hold a transparent ground; WebM and GIF can", video.path.string());
  check_writable(video.path);
  std::error_code unreadable;
  if (std::filesystem::is_other(video.path, unreadable))
    throw Error("{}: a video must be a file", video.path.string());
  video.frames = 1;
  const std::size_t size = static_cast<std::size_t>(video.width) * static_cast<std::size_t>(video.height) *
                           (video.has_alpha ? 4 : 3);
  FileTransaction discarded;
  Encoder(video, [size](int) { return std::vector<unsigned char>(size, 128); }).write(discarded);
}

}  // namespace geodesic::internal
