#include "geodesic/base/files/audio_frame_header.h"

#include <array>

#include "geodesic/base/files/audio_bytes.h"

namespace geodesic::internal {
namespace {

/// The first 64 bits of a frame.
struct HeaderBits {
  std::uint64_t bits;

  std::size_t at(unsigned first, unsigned count) const { return bits << first >> (64 - count); }
};

std::optional<FrameHeader> adts_header(HeaderBits header) {
  constexpr std::array kRates = {96000, 88200, 64000, 48000, 44100, 32000, 24000,
                                 22050, 16000, 12000, 11025, 8000,  7350};
  const std::size_t size = header.at(30, 13);
  if (header.at(11, 1) == 0 || header.at(18, 4) >= kRates.size() || size <= 7) return std::nullopt;
  return FrameHeader{{0, kRates[header.at(18, 4)], header.at(23, 3)}, size, 1024 * (header.at(54, 2) + 1)};
}

std::size_t bits_per_second(bool is_mpeg1, std::size_t layer, std::size_t index) {
  // The rows are for the three layers of MPEG-1, for layer 1 of MPEG-2, and for its other layers.
  constexpr std::array<std::array<std::size_t, 16>, 5> kKilobits = {
      {{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 0},
       {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 0},
       {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0},
       {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256, 0},
       {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0}}};
  return 1000 * kKilobits[is_mpeg1 ? layer - 1 : layer == 1 ? 3 : 4][index];
}

/// The Xing header follows the frame's header and its side information.
std::optional<std::size_t> frames_in_xing_header(std::string_view frame, bool is_mpeg1, bool is_mono) {
  const std::string_view xing = bytes_at(frame, is_mpeg1 && !is_mono ? 36 : !is_mpeg1 && is_mono ? 13 : 21);
  if (!xing.starts_with("Xing") && !xing.starts_with("Info")) return std::nullopt;
  return (big_endian_at(xing, 4, 4) & 1U) != 0 ? big_endian_at(xing, 8, 4) : 0;
}

std::optional<FrameHeader> mpeg_header(HeaderBits header, std::string_view bytes) {
  constexpr std::array<std::size_t, 4> kMpeg1Rates = {44100, 48000, 32000, 0};
  const std::size_t version = header.at(11, 2);  // 3 is MPEG-1, 2 is MPEG-2, and 0 is MPEG-2.5.
  const bool is_mpeg1 = version == 3;
  const std::size_t layer = 4 - header.at(13, 2);
  const std::size_t bit_rate = bits_per_second(is_mpeg1, layer, header.at(16, 4));
  const std::size_t rate = kMpeg1Rates[header.at(20, 2)] / (4 - version);
  if (version == 1 || bit_rate == 0 || rate == 0) return std::nullopt;
  const bool is_mono = header.at(24, 2) == 3;
  const std::size_t samples = layer == 1 ? 384 : layer == 3 && !is_mpeg1 ? 576 : 1152;
  const std::size_t slot = layer == 1 ? 4 : 1;
  const std::size_t size = slot * (samples / 8 / slot * bit_rate / rate + header.at(22, 1));
  return FrameHeader{
      {layer, static_cast<int>(rate), is_mono ? 1U : 2U},
      size,
      samples,
      layer == 3 ? frames_in_xing_header(bytes.substr(0, size), is_mpeg1, is_mono) : std::nullopt};
}

}  // namespace

std::optional<FrameHeader> frame_header(std::string_view bytes) {
  if (!bytes.starts_with('\xff')) return std::nullopt;
  const HeaderBits header = {big_endian_at(bytes, 0, 8)};
  if (header.at(0, 11) != 0x7ff) return std::nullopt;
  return header.at(13, 2) == 0 ? adts_header(header) : mpeg_header(header, bytes);
}

}  // namespace geodesic::internal
