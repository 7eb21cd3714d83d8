#pragma once

#include <cstdint>

namespace geodesic::internal {

/// Each use of randomness has its own stream, so that a new one changes no picture. Never renumber them.
enum class RandomStream : std::uint64_t {
  stipple_x = 1,
  stipple_y = 2,
  dot_order = 3,
  paper_x = 4,
  paper_y = 5
};

/// The output function of SplitMix64.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
  return bits ^ bits >> 31U;
}

/// Uniform in [0, 1), and a pure function of its arguments.
constexpr double random_unit(int seed, RandomStream stream, std::uint64_t index) {
  const std::uint64_t key =
      scrambled(static_cast<std::uint64_t>(seed) << 32U | static_cast<std::uint64_t>(stream));
  return static_cast<double>(scrambled(key + index * 0x9e3779b97f4a7c15) >> 11U) * 0x1p-53;
}

}  // namespace geodesic::internal
