// The elementary functions, applied to whole arrays in SIMD lanes. They let shading code that is otherwise
// scalar evaluate these functions several times as fast. See elementary.h for their ranges and their
// accuracy.
#pragma once

#include <array>

#include "geodesic/base/core/isa.h"

namespace geodesic::internal {

inline constexpr std::size_t kValueArraySize = 256;

/// The functions also compute, and then ignore, the values after `count` that fill their last vector.
struct alignas(64) ValueArray : std::array<double, kValueArraySize> {
  ValueArray() : std::array<double, kValueArraySize>() {}
};

/// The kernels for one instruction set. Each replaces the first `count` values of its first argument.
struct ArrayFunctions {
  static const ArrayFunctions& of(Isa isa);

  /// Arguments are clamped to ±700.
  void (*exp)(ValueArray& x, std::size_t count);
  void (*log)(ValueArray& x, std::size_t count);
  void (*atan2)(ValueArray& y, const ValueArray& x, std::size_t count);
  /// The angles become their sines.
  void (*sincos)(ValueArray& radians, ValueArray& cosines, std::size_t count);
};

template <Isa kIsa>
const ArrayFunctions& array_functions();

}  // namespace geodesic::internal
