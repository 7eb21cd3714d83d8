// The random numbers and the noise of Spacescape and of its successor, Skybox Editor. With these, a seed
// gives the same clouds and the same stars as in those programs.
#pragma once

#include <array>
#include <cstdint>

namespace geodesic::internal {

/// The linear congruential generator behind rand() in Microsoft's C library, which Spacescape draws from.
class SpacescapeRandom {
 public:
  /// Takes a seed from `combined_seed`. If its high half is 0, the low half is Spacescape's own seed.
  explicit SpacescapeRandom(std::uint64_t seed)
      : state_(static_cast<std::uint32_t>(seed + (seed >> 32U) * 0x9e3779b9U)) {}

  /// Returns a whole number from 0 to 32767.
  std::uint32_t next() {
    state_ = state_ * 214013U + 2531011U;
    return state_ >> 16U & 0x7fffU;
  }
  /// Returns a number from 0 to 1, including both ends.
  double unit() { return next() / 32767.0; }

 private:
  std::uint32_t state_;
};

/// The tables of improved noise (Perlin 2002), which find the gradient at a lattice point from its x, y and z
/// in turn. The permutation in them is shuffled by a seed.
struct PermutationTables {
  /// A gradient takes this many bits: two for each component, which hold the component plus 1.
  static constexpr std::uint32_t kGradientBits = 6;

  PermutationTables() = default;
  explicit PermutationTables(std::uint64_t seed);

  std::array<std::uint8_t, 256> by_x{};
  std::array<std::uint8_t, 256> by_y{};
  /// Each entry holds the gradient at z, and above it the gradient at z + 1.
  std::array<std::uint16_t, 256> by_z{};
};

}  // namespace geodesic::internal
