// The points of one SIMD vector are usually neighbours in a picture, so in the coarse octaves of a noise they
// often lie in the same lattice cell. Hashing that cell's gradients once halves the work, and gives the same
// bits.
#pragma once

#include "geodesic/base/noise/perlin.h"

namespace geodesic::internal::perlin {

template <class T>
float first_lane(const T& x) {
  std::array<float, kLaneCount<T>> lanes;
  store(x, lanes.data());
  return lanes[0];
}

template <class T>
bool is_in_one_cell(const CellPlace<T>& place) {
  const auto apart = [&](std::size_t axis) { return T(place[axis].cell - first_lane(place[axis].cell)); };
  return !any(!(mul_add(apart(0), apart(0), mul_add(apart(1), apart(1), apart(2) * apart(2))) <= 0.0F));
}

/// The gradients of the last cell that was used in one octave, for `kCount` noises that share a lattice.
template <std::size_t kCount>
class GradientCache {
 public:
  /// Returns each of the noises at `place`, whose lanes must all lie in one cell. The seeds must be the same
  /// in every call.
  template <class T>
  std::array<T, kCount> noises_at(const CellPlace<T>& place, const std::array<std::uint32_t, kCount>& seeds) {
    const Triple<float> cell = {first_lane(place[0].cell), first_lane(place[1].cell),
                                first_lane(place[2].cell)};
    if (cell[0] != cell_[0] || cell[1] != cell_[1] || cell[2] != cell_[2]) move_to(cell, seeds);
    std::array<T, kCount> noises;
    unrolled<kCount>([&](auto noise) {
      noises[noise] = blend_corners(place, [&](std::size_t i, std::size_t j, std::size_t k) {
        const Triple<float>& slope = gradients_[noise][4 * i + 2 * j + k];
        return Triple<T>{slope[0], slope[1], slope[2]};
      });
    });
    return noises;
  }

 private:
  void move_to(const Triple<float>& cell, const std::array<std::uint32_t, kCount>& seeds) {
    cell_ = cell;
    for (std::size_t noise = 0; noise < kCount; ++noise) {
      const CornerGradients<float> gradients(cell, seeds[noise]);
      unrolled<8>([&](auto corner) {
        gradients_[noise][corner] = gradients(corner / 4, corner / 2 % 2, corner % 2);
      });
    }
  }

  Triple<float> cell_ = {NAN, NAN, NAN};
  std::array<std::array<Triple<float>, 8>, kCount> gradients_;
};

}  // namespace geodesic::internal::perlin
