// Multilinear interpolation for kernels. The points and weights are worked out for whole vectors of nodes,
// and then each node's variables are summed as one vector.
#pragma once

#include <cstring>

#include "geodesic/base/math/elementary.h"
#include "geodesic/physics/transfer/panel.h"

namespace geodesic::internal {

using NodeFloats = std::array<float, kNodes>;
/// As with FourFloats, each lane is computed alone and without fusing, so every instruction set gives the
/// same bits.
using EightFloats = float __attribute__((vector_size(32)));

/// A point of a grid, and its weight in an interpolation. The index is a whole number.
template <class T>
struct Tap {
  T index, weight;
};

template <class T>
using TapPair = std::array<Tap<T>, 2>;

/// Returns the points on both sides of `place`, which is not limited to any range.
template <class T>
TapPair<T> taps_around(const T& place) {
  const T below = round(T(place - 0.5));
  return {{{below, 1.0 - (place - below)}, {below + 1.0, place - below}}};
}

/// Beyond 0 and `last`, the nearest point stands in. So it does for NaN.
template <class T>
Tap<T> clamped(const Tap<T>& tap, double last) {
  return {min(max(tap.index, 0.0), last), tap.weight};
}

template <class T>
Tap<T> wrapped(const Tap<T>& tap, double period) {
  return clamped(Tap<T>{tap.index - period * round(T((tap.index + 0.5) * (1 / period) - 0.5)), tap.weight},
                 period - 1);
}

/// Joins the taps along two axes, of which the inner one has `inner_size` points.
template <class T>
Tap<T> joined(const Tap<T>& outer, const Tap<T>& inner, double inner_size) {
  return {mul_add(outer.index, inner_size, inner.index), outer.weight * inner.weight};
}

/// The taps of each node of a panel.
template <std::size_t kTaps>
class alignas(64) Stencil {
 public:
  template <class T>
  void set(std::size_t tap, std::size_t first_node, const Tap<T>& value) {
    // Adding 2⁵² leaves the whole number in the low bits.
    store(T(value.index + 0x1p52), &indices_[tap][first_node]);
    store_floats(value.weight, &weights_[tap][first_node]);
  }

  /// Interpolates a struct of floats at one node. The grid has fewer than 2³² points.
  template <class Point, class Vector>
  void interpolate(const Point* grid, std::size_t node, Vector& result) const {
    static_assert(sizeof(Point) == sizeof(Vector));
    std::array<Vector, kTaps> terms;
    unrolled<kTaps>([&](auto tap) {
      std::memcpy(&terms[tap],
                  grid + static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(indices_[tap][node])),
                  sizeof(Vector));
      terms[tap] *= weights_[tap][node];
    });
    unrolled<kTaps - 1>([&](auto tap) { terms[0] += terms[tap + 1]; });
    result = terms[0];
  }

 private:
  std::array<NodeValues, kTaps> indices_;
  std::array<NodeFloats, kTaps> weights_;
};

}  // namespace geodesic::internal
