#include "geodesic/base/math/array_functions.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/base/math/lanes.h"

namespace geodesic::internal {
namespace {

template <class T>
[[gnu::flatten]] void exp_of_all(ValueArray& x, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLaneCount<T>)
    store(exp(min(max(loaded<T>(&x[i]), -700.0), 700.0)), &x[i]);
}

template <class T>
[[gnu::flatten]] void log_of_all(ValueArray& x, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLaneCount<T>) store(log(loaded<T>(&x[i])), &x[i]);
}

template <class T>
[[gnu::flatten]] void atan2_of_all(ValueArray& y, const ValueArray& x, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLaneCount<T>)
    store(atan2(loaded<T>(&y[i]), loaded<T>(&x[i])), &y[i]);
}

template <class T>
[[gnu::flatten]] void sincos_of_all(ValueArray& radians, ValueArray& cosines, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLaneCount<T>) {
    const SinCos<T> result = sincos(loaded<T>(&radians[i]));
    store(result.sin, &radians[i]);
    store(result.cos, &cosines[i]);
  }
}

}  // namespace

template <Isa kIsa>
const ArrayFunctions& array_functions() {
  using T = Simd<double, kIsa>;
  static constexpr ArrayFunctions kFunctions = {exp_of_all<T>, log_of_all<T>, atan2_of_all<T>,
                                                sincos_of_all<T>};
  return kFunctions;
}

template const ArrayFunctions& array_functions<kKernelIsa>();

}  // namespace geodesic::internal
