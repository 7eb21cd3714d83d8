// Reads numbers from the bytes of a file, without ever passing their end.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace geodesic::internal {

/// Returns the bytes from `offset` on, but no more than `size`. It is empty if `offset` is past the end.
inline std::string_view bytes_at(std::string_view bytes, std::uint64_t offset,
                                 std::uint64_t size = std::string_view::npos) {
  return bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size);
}

/// Reads an unsigned integer of up to 8 bytes. It is 0 if it does not lie wholly within the bytes.
inline std::uint64_t unsigned_at(std::string_view bytes, std::uint64_t offset, std::size_t size,
                                 bool is_big_endian = true) {
  const std::string_view digits = bytes_at(bytes, offset, size);
  if (digits.size() < size) return 0;
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < size; ++i)
    number = number << 8U | static_cast<unsigned char>(digits[is_big_endian ? i : size - 1 - i]);
  return number;
}

}  // namespace geodesic::internal
