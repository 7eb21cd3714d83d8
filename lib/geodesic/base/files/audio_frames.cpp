#include "geodesic/base/files/audio_frames.h"

#include <algorithm>
#include <utility>

#include "geodesic/base/core/error.h"
#include "geodesic/base/files/audio_bytes.h"
#include "geodesic/base/files/audio_tags.h"

namespace geodesic::internal {
namespace {

/// One header can occur by chance in other data, but this many in a row practically cannot.
constexpr std::size_t kFramesInARow = 3;

/// MP3 players skip this much foreign data between frames; it is libmpg123's limit. More counts as damage.
constexpr std::size_t kMaxGapBytes = 1024;

class FrameScanner {
 public:
  explicit FrameScanner(std::string_view bytes) : bytes_(bytes) {}

  std::vector<FrameStream> scan() {
    while (at_ < bytes_.size()) {
      const std::string_view rest = bytes_.substr(at_);
      if (const std::size_t size = tag_size(rest)) {
        if (size > rest.size() && rest.starts_with("ID3"))
          throw Error("it is cut short in the tag at byte {}", at_);
        at_ += size;
      } else if (continues_stream(rest) || starts_with_frames(rest)) {
        take_frame(*frame_header(rest));
      } else {
        skip_gap();
      }
    }
    end_stream();
    return std::move(streams_);
  }

 private:
  bool continues_stream(std::string_view rest) const {
    const std::optional<FrameHeader> header = frame_header(rest);
    return header && stream_ && header->format == stream_->format;
  }

  /// Returns the first place from `at` where frames or a tag begin, or else the end.
  std::size_t next_start(std::size_t at) const {
    while (at < bytes_.size() && !starts_with_frames(bytes_.substr(at)) &&
           !is_certainly_tag(bytes_.substr(at)))
      ++at;
    return at;
  }

  void take_frame(const FrameHeader& header) {
    const std::size_t end = at_ + header.size;
    const std::string_view after = bytes_at(bytes_, end);
    // A recording of a broadcast may stop within a frame, and another file may follow it.
    const std::size_t next = frame_header(after) || tag_size(after) > 0 ? end : next_start(at_ + 1);
    if (next < end) {
      if (header.format.is_adts()) throw Error("it is cut short in the frame at byte {}", at_);
      at_ = next;
      return;
    }
    if (!stream_ || header.stated_frames || header.format != stream_->format) begin_stream(header);
    std::vector<std::string_view>& runs = stream_->runs;
    if (!runs.empty() && at_ == frames_end_) {
      runs.back() = {runs.back().data(), runs.back().size() + header.size};
    } else {
      runs.push_back(bytes_.substr(at_, header.size));
    }
    at_ = frames_end_ = end;
    if (!header.stated_frames) stream_->samples += header.samples;
    if (stated_samples_ > 0 && stream_->samples == stated_samples_) end_stream();
  }

  /// Skips the contents of a tag, or the zeros that pad a file. Any other long gap after a frame is damage.
  void skip_gap() {
    const std::size_t next = next_start(at_ + 1);
    const std::string_view gap = bytes_.substr(at_, next - at_);
    const std::string_view after = bytes_.substr(next);
    const std::optional<FrameHeader> header = frame_header(after);
    const bool ends_file = !header || header->stated_frames;
    const auto padding = static_cast<std::size_t>(ends_file ? std::ranges::count(gap, '\0') : 0);
    // An APE tag may have a footer and no header.
    if (stream_ && at_ == frames_end_ && !after.starts_with("APETAGEX") &&
        gap.size() - padding > (stream_->format.is_adts() ? 0 : kMaxGapBytes))
      throw Error("it is damaged: the {} bytes from byte {} are neither sound nor a tag", gap.size(), at_);
    at_ = next;
  }

  void begin_stream(const FrameHeader& header) {
    end_stream();
    stream_ = FrameStream{header.format};
    stated_samples_ = header.stated_frames.value_or(0) * header.samples;
  }

  /// Encoders and editors miscount a little, so up to one second may be missing.
  void end_stream() {
    if (!stream_) return;
    if (stream_->samples + static_cast<std::size_t>(stream_->format.rate) < stated_samples_)
      throw Error("it is cut short at byte {}", frames_end_);
    streams_.push_back(*std::exchange(stream_, std::nullopt));
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  std::size_t frames_end_ = 0;  ///< Where the latest frame ends.
  std::optional<FrameStream> stream_;
  std::size_t stated_samples_ = 0;  ///< The length of `stream_` by its Xing header, or 0.
  std::vector<FrameStream> streams_;
};

}  // namespace

bool starts_with_frames(std::string_view bytes) {
  const std::optional<FrameHeader> first = frame_header(bytes);
  if (!first) return false;
  for (std::size_t i = 0; i < kFramesInARow; ++i) {
    const std::optional<FrameHeader> header = frame_header(bytes);
    if (!header || header->format != first->format) return false;
    bytes = bytes_at(bytes, header->size);
  }
  return true;
}

std::vector<FrameStream> frame_streams(std::string_view bytes) { return FrameScanner(bytes).scan(); }

}  // namespace geodesic::internal
