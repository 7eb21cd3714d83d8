// Vectors of four numbers, in the 128-bit registers that every CPU has. Code that is not a kernel can use
// them.
#pragma once

#include <cstdint>
#include <cstring>

namespace geodesic::internal {

using FourFloats = float __attribute__((vector_size(16)));
using FourIntegers = std::int32_t __attribute__((vector_size(16)));

inline FourFloats repeated(double x) { return static_cast<float>(x) - FourFloats(); }

inline FourFloats four_at(const float* first) {
  FourFloats four;
  std::memcpy(&four, first, sizeof(four));
  return four;
}

}  // namespace geodesic::internal
