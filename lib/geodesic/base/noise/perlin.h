// One octave of 3D gradient noise, with the quintic blending curve of Perlin (2002) and hashed gradients. It
// works on floats and on SIMD vectors of floats.
#pragma once

#include <array>

#include "geodesic/base/math/scalar.h"

namespace geodesic::internal {

template <class T>
using Triple = std::array<T, 3>;

namespace perlin {

/// A point's position in its lattice cell along one axis: the offset from each of the cell's two ends, and
/// the blending weight. The low bits of `cell` are the cell's index.
template <class T>
struct CellAxis {
  T cell;
  std::array<T, 2> offset;
  T blend;
};

template <class T>
CellAxis<T> cell_axis(const T& x) {
  const T cell = (x - 0.5F) + 0x1.8p23F;
  const T t = x - (cell - 0x1.8p23F);
  return {cell, {t, t - 1.0F}, t * t * t * mul_add(t, mul_add(t, 6.0F, -15.0F), 10.0F)};
}

template <class T>
using CellPlace = std::array<CellAxis<T>, 3>;

/// Each component of a gradient is stored with this added to it, so that it lies between 1 and 2.
inline constexpr float kGradientBias = 1.5F;
inline constexpr std::uint32_t kOne = 0x3f800000U;
inline constexpr std::uint32_t kMantissa = 0x7fffffU;

/// The biased random gradients at the corners of one lattice cell.
template <class T>
class CornerGradients {
 public:
  CornerGradients(const Triple<T>& cell, std::uint32_t seed)
      : x_(hashes_of(cell[0], 0x9e3779b1U, seed)),
        y_(hashes_of(cell[1], 0x85ebca6bU, seed >> 7U)),
        z_(hashes_of(cell[2], 0xc2b2ae35U, seed >> 13U)) {}

  /// Each index is 0 or 1. The components take the bits of the corner's hash from the top, from 7 below it,
  /// and from 14 below it.
  Triple<T> operator()(std::size_t i, std::size_t j, std::size_t k) const {
    const T yz = with_bits(y_[j], z_[k], [](auto a, auto b) { return a ^ b; });
    const T hash = with_bits(x_[i], yz, [](auto a, auto b) { return (a ^ b) * 0x2c1b3c6dU; });
    return {with_bits(hash, [](auto bits) { return bits >> 9U | kOne; }),
            with_bits(hash, [](auto bits) { return (bits >> 2U & kMantissa) | kOne; }),
            with_bits(hash, [](auto bits) { return (bits << 5U & kMantissa) | kOne; })};
  }

 private:
  /// Returns the hashes of a cell's two ends along one axis, as integers stored in the bits of floats. Their
  /// high bits are folded into their low ones here, so that this need not be done for each corner.
  static std::array<T, 2> hashes_of(const T& cell, std::uint32_t factor, std::uint32_t seed) {
    const auto mix = [](auto bits) { return bits ^ bits >> 15U; };
    const T hash = with_bits(cell, [&](auto bits) { return bits * factor + seed; });
    return {with_bits(hash, mix), with_bits(hash, [&](auto bits) { return mix(bits + factor); })};
  }

  std::array<T, 2> x_, y_, z_;
};

template <class T>
T interpolate(const T& from, const T& to, const T& t) {
  return mul_add(t, to - from, from);
}

/// Returns noise from about −1 to 1, with a mean of 0. `gradients` is called like CornerGradients.
template <class T, class Gradients>
T blend_corners(const CellPlace<T>& place, const Gradients& gradients) {
  const CellAxis<T>& x = place[0];
  const CellAxis<T>& y = place[1];
  const CellAxis<T>& z = place[2];
  const auto corner = [&](std::size_t i, std::size_t j, std::size_t k) {
    const Triple<T> slope = gradients(i, j, k);
    return mul_add(slope[2], z.offset[k], mul_add(slope[1], y.offset[j], slope[0] * x.offset[i]));
  };
  const auto edge = [&](std::size_t j, std::size_t k) {
    return interpolate(corner(0, j, k), corner(1, j, k), x.blend);
  };
  const T biased = interpolate(interpolate(edge(0, 0), edge(1, 0), y.blend),
                               interpolate(edge(0, 1), edge(1, 1), y.blend), z.blend);
  // The bias has added a multiple of the interpolated offsets.
  const T offsets = (x.offset[0] - x.blend) + (y.offset[0] - y.blend) + (z.offset[0] - z.blend);
  return mul_add(offsets, -kGradientBias, biased) * 2.83F;
}

/// The lattice has a spacing of 1. The magnitude of each coordinate must be below 2²².
template <class T>
CellPlace<T> place_of(const Triple<T>& p) {
  return {cell_axis(p[0]), cell_axis(p[1]), cell_axis(p[2])};
}

template <class T>
Triple<T> cell_of(const CellPlace<T>& place) {
  return {place[0].cell, place[1].cell, place[2].cell};
}

}  // namespace perlin
}  // namespace geodesic::internal
