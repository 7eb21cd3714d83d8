// One octave of improved noise (Perlin 2002), whose gradients come from permutation tables. It works on
// floats and on SIMD vectors of floats.
#pragma once

#include "geodesic/base/noise/perlin.h"
#include "geodesic/base/noise/spacescape.h"

namespace geodesic::internal {
namespace perlin {

/// Returns the gradients on the two faces of each lane's cell, at x and at x + 1. The bits of each result
/// hold the face's four gradients, for (y, z), (y, z + 1), (y + 1, z) and (y + 1, z + 1).
template <class T>
std::array<T, 2> face_gradients(const PermutationTables& tables, const Triple<T>& cell) {
  std::array<std::array<float, kLaneCount<T>>, 3> cells;
  std::array<std::array<float, kLaneCount<T>>, 2> faces;
  for (std::size_t axis = 0; axis < 3; ++axis) store(cell[axis], cells[axis].data());
  for (std::size_t lane = 0; lane < kLaneCount<T>; ++lane) {
    const auto x = std::bit_cast<std::uint32_t>(cells[0][lane]);
    const auto y = std::bit_cast<std::uint32_t>(cells[1][lane]);
    const auto z = std::bit_cast<std::uint32_t>(cells[2][lane]);
    for (std::uint32_t side = 0; side < 2; ++side) {
      const std::uint32_t row = tables.by_x[(x + side) % 256] + y;
      const std::uint32_t low = tables.by_z[(tables.by_y[row % 256] + z) % 256];
      const std::uint32_t high = tables.by_z[(tables.by_y[(row + 1) % 256] + z) % 256];
      faces[side][lane] = std::bit_cast<float>(low | high << 2 * PermutationTables::kGradientBits);
    }
  }
  return {loaded<T>(faces[0].data()), loaded<T>(faces[1].data())};
}

/// Returns the dot product of the gradient at one corner of a face and the offset from that corner.
template <class T>
T packed_gradient_term(const T& face, std::uint32_t corner, const Triple<T>& offset) {
  const auto component = [&](std::uint32_t axis) {
    const std::uint32_t shift = corner * PermutationTables::kGradientBits + 2 * axis;
    return with_bits(face, [&](auto bits) { return (bits >> shift & 3U) | 0x4b000000U; }) - (0x1p23F + 1);
  };
  return component(0) * offset[0] + component(1) * offset[1] + component(2) * offset[2];
}

}  // namespace perlin

/// Returns noise from about −0.7 to 0.7, with a mean of 0 and a lattice spacing of 1. The magnitude of each
/// coordinate must be below 2²².
template <class T>
T permuted_perlin_noise(const Triple<T>& p, const PermutationTables& tables) {
  using namespace perlin;
  const CellAxis<T> x = cell_axis(p[0]);
  const CellAxis<T> y = cell_axis(p[1]);
  const CellAxis<T> z = cell_axis(p[2]);
  const std::array<T, 2> faces = face_gradients<T>(tables, {x.cell, y.cell, z.cell});
  const auto edge = [&](std::uint32_t j, std::uint32_t k) {
    return interpolate(packed_gradient_term<T>(faces[0], 2 * j + k, {x.offset[0], y.offset[j], z.offset[k]}),
                       packed_gradient_term<T>(faces[1], 2 * j + k, {x.offset[1], y.offset[j], z.offset[k]}),
                       x.blend);
  };
  constexpr float kUnitGradient = 180.0F / 255;  // This is 1/√2, as Spacescape stores it in a byte.
  return interpolate(interpolate(edge(0, 0), edge(1, 0), y.blend),
                     interpolate(edge(0, 1), edge(1, 1), y.blend), z.blend) *
         kUnitGradient;
}

}  // namespace geodesic::internal
