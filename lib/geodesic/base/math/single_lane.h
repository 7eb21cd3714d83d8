// The number type of the kernels for the scalar instruction set. See lanes.h for what its operations do.
#pragma once

#include <array>

#include "geodesic/base/math/fused_multiply_add.h"
#include "geodesic/base/math/scalar.h"

namespace geodesic::internal {

/// One number. Unlike a plain one, it fuses `mul_add`, as the SIMD types do. Where the CPU has no such
/// instruction, the C library computes the same result in software.
template <class Real>
struct SingleLane {
  Real value;

  SingleLane() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): formulas mix lanes with constants.
  SingleLane(Real x) : value(x) {}

  friend SingleLane operator+(SingleLane a, SingleLane b) { return a.value + b.value; }
  friend SingleLane operator-(SingleLane a, SingleLane b) { return a.value - b.value; }
  friend SingleLane operator*(SingleLane a, SingleLane b) { return a.value * b.value; }
  friend SingleLane operator/(SingleLane a, SingleLane b) { return a.value / b.value; }
  friend SingleLane operator-(SingleLane a) { return -a.value; }
  friend SingleLane sqrt(SingleLane a) { return std::sqrt(a.value); }
  friend SingleLane mul_add(SingleLane a, SingleLane b, SingleLane c) {
    return fused_multiply_add(a.value, b.value, c.value);
  }

  friend bool operator<(SingleLane a, SingleLane b) { return a.value < b.value; }
  friend bool operator<=(SingleLane a, SingleLane b) { return a.value <= b.value; }
  friend bool operator>(SingleLane a, SingleLane b) { return a.value > b.value; }
  friend bool operator>=(SingleLane a, SingleLane b) { return a.value >= b.value; }
  friend SingleLane select(bool condition, SingleLane a, SingleLane b) {
    return condition ? a.value : b.value;
  }

  template <class Function>
  friend SingleLane with_bits(SingleLane a, const Function& function) {
    return with_bits(a.value, function);
  }
  template <class Function>
  friend SingleLane with_bits(SingleLane a, SingleLane b, const Function& function) {
    return with_bits(a.value, b.value, function);
  }

  friend void load(SingleLane& a, const Real* from) { a.value = *from; }
  friend void store(SingleLane a, Real* to) { *to = a.value; }
  friend void load_floats(SingleLane& a, const float* from) { a.value = *from; }
  friend void store_floats(SingleLane a, float* to) { *to = static_cast<float>(a.value); }
  friend Real sum_of_lanes(SingleLane a) { return a.value; }

  template <std::size_t kCount, class RowOf>
  friend void store_transposed(const std::array<SingleLane, kCount>& values, const RowOf& row_of) {
    for (std::size_t k = 0; k < kCount; ++k) row_of(0)[k] = values[k].value;
  }
};

}  // namespace geodesic::internal
