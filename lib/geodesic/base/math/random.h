// Reproducible random numbers. Each is a hash of a seed, a stream and an index, so it does not depend on the
// thread count or on the order in which work is done.
#pragma once

#include <cstdint>

namespace geodesic::internal {

/// Each use of random numbers has its own stream, so that adding a use changes no existing picture. Never
/// renumber the streams.
enum class RandomStream : std::uint64_t {
  stipple_x = 1,
  stipple_y = 2,
  dot_order = 3,
  paper_x = 4,
  paper_y = 5,
  dither = 6,
  sky = 7,
  grain = 8,
  recycling = 9,  ///< When each particle of gas restarts in a looping film.
  rim = 10
};

/// Hashes 64 bits with the output function of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t hash_bits(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
  return bits ^ bits >> 31U;
}

/// Returns a uniform random number in [0, 1) that depends only on the arguments.
constexpr double random_unit(int seed, RandomStream stream, std::uint64_t index) {
  const std::uint64_t key =
      hash_bits(static_cast<std::uint64_t>(seed) << 32U | static_cast<std::uint64_t>(stream));
  return static_cast<double>(hash_bits(key + index * 0x9e3779b97f4a7c15) >> 11U) * 0x1p-53;
}

/// A SplitMix64 generator for one object among many, such as a star. The object's `index` selects the
/// sequence, so objects can be generated in any order.
class RandomSequence {
 public:
  RandomSequence(std::uint64_t seed, std::uint64_t index)
      : state_(hash_bits(hash_bits(seed ^ static_cast<std::uint64_t>(RandomStream::sky) << 56U) + index)) {}

  std::uint64_t bits() { return hash_bits(state_ += 0x9e3779b97f4a7c15); }
  /// Returns a uniform random number in [0, 1).
  double unit() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * unit(); }

 private:
  std::uint64_t state_;
};

}  // namespace geodesic::internal
