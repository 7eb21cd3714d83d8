// One octave of 3D gradient noise, with the quintic blending curve of Perlin (2002) and hashed gradients. It
// works on floats and on SIMD vectors of floats.
#pragma once

#include <array>

#include "geodesic/base/math/scalar.h"

namespace geodesic::internal {

template <class T>
using Triple = std::array<T, 3>;

namespace perlin {

/// A point's position in its lattice cell along one axis: the hash of each of the cell's two ends, the offset
/// from each, and the blending weight. The hashes are integers stored in the bits of floats.
template <class T>
struct CellAxis {
  std::array<T, 2> hash;
  std::array<T, 2> offset;
  T blend;
};

template <class T>
CellAxis<T> cell_axis(const T& x, std::uint32_t factor, std::uint32_t seed) {
  const T cell = (x - 0.5F) + 0x1.8p23F;
  const T t = x - (cell - 0x1.8p23F);
  const T hash = with_bits(cell, [&](auto bits) { return bits * factor + seed; });
  return {{hash, with_bits(hash, [&](auto bits) { return bits + factor; })},
          {t, t - 1.0F},
          t * t * t * mul_add(t, mul_add(t, 6.0F, -15.0F), 10.0F)};
}

/// Does the same, and folds the high bits of each hash into its low ones. A corner's hash is the exclusive or
/// of those of its three axes, so this need not be done for each corner.
template <class T>
CellAxis<T> mixed_cell_axis(const T& x, std::uint32_t factor, std::uint32_t seed) {
  const CellAxis<T> axis = cell_axis(x, factor, seed);
  const auto mix = [](auto bits) { return bits ^ bits >> 15U; };
  return {{with_bits(axis.hash[0], mix), with_bits(axis.hash[1], mix)}, axis.offset, axis.blend};
}

/// Each component of a gradient is stored with this added to it, so that it lies between 1 and 2.
inline constexpr float kGradientBias = 1.5F;
inline constexpr std::uint32_t kOne = 0x3f800000U;
inline constexpr std::uint32_t kMantissa = 0x7fffffU;

/// Returns the dot product of a lattice corner's biased random gradient and the offset from that corner. The
/// components take the bits of the hash from the top, from 7 below it, and from 14 below it.
template <class T>
T gradient_term(const T& hash_x, const T& hash_yz, const Triple<T>& offset) {
  const T hash = with_bits(hash_x, hash_yz, [](auto a, auto b) { return (a ^ b) * 0x2c1b3c6dU; });
  const T x = with_bits(hash, [](auto bits) { return bits >> 9U | kOne; });
  const T y = with_bits(hash, [](auto bits) { return (bits >> 2U & kMantissa) | kOne; });
  const T z = with_bits(hash, [](auto bits) { return (bits << 5U & kMantissa) | kOne; });
  return mul_add(z, offset[2], mul_add(y, offset[1], x * offset[0]));
}

template <class T>
T interpolate(const T& from, const T& to, const T& t) {
  return mul_add(t, to - from, from);
}

}  // namespace perlin

/// Returns noise from about −1 to 1, with a mean of 0 and a lattice spacing of 1. The magnitude of each
/// coordinate must be below 2²².
template <class T>
T perlin_noise(const Triple<T>& p, std::uint32_t seed) {
  using namespace perlin;
  const CellAxis<T> x = mixed_cell_axis(p[0], 0x9e3779b1U, seed);
  const CellAxis<T> y = mixed_cell_axis(p[1], 0x85ebca6bU, seed >> 7U);
  const CellAxis<T> z = mixed_cell_axis(p[2], 0xc2b2ae35U, seed >> 13U);
  const auto edge = [&](std::size_t j, std::size_t k) {
    const T hash = with_bits(y.hash[j], z.hash[k], [](auto a, auto b) { return a ^ b; });
    return interpolate(gradient_term<T>(x.hash[0], hash, {x.offset[0], y.offset[j], z.offset[k]}),
                       gradient_term<T>(x.hash[1], hash, {x.offset[1], y.offset[j], z.offset[k]}), x.blend);
  };
  const T biased = interpolate(interpolate(edge(0, 0), edge(1, 0), y.blend),
                               interpolate(edge(0, 1), edge(1, 1), y.blend), z.blend);
  // The bias has added a multiple of the interpolated offsets.
  const T offsets = (x.offset[0] - x.blend) + (y.offset[0] - y.blend) + (z.offset[0] - z.blend);
  return mul_add(offsets, -kGradientBias, biased) * 2.83F;
}

}  // namespace geodesic::internal
