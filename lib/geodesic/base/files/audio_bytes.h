// Reads unsigned integers from the headers of audio files.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace geodesic::internal {

/// Returns at most `size` bytes from `at`, which may lie past the end.
inline std::string_view bytes_at(std::string_view bytes, std::size_t at,
                                 std::size_t size = std::string_view::npos) {
  return bytes.substr(std::min(at, bytes.size()), size);
}

/// Returns the number in `size` bytes, of which the first is the most significant. Bytes past the end count
/// as 0.
inline std::uint64_t big_endian_at(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = at; i < at + size; ++i)
    value = value << 8U | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
  return value;
}

}  // namespace geodesic::internal
