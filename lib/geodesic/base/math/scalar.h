// The operations of the SIMD number types in lanes.h, defined for plain floats and doubles, so that a formula
// can be a template on its number type. All but `mul_add` give the same bits for a plain number as for a
// lane.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <type_traits>

namespace geodesic::internal {

/// The unsigned integer type that has the same size as a floating-point type.
template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 8, std::uint64_t, std::uint32_t>;

/// The type of a comparison's result: bool for a plain number, or a mask for a SIMD number.
template <class T>
using MaskOf = decltype(T() < T());

template <class T>
inline constexpr std::size_t kLaneCount = 1;

template <std::floating_point Real>
Real select(bool condition, Real if_true, std::type_identity_t<Real> if_false) {
  return condition ? if_true : if_false;
}

inline bool any(bool condition) { return condition; }

/// Returns an integer whose bit i is set if the condition is true in lane i.
inline std::uint64_t lane_bits(bool condition) { return condition ? 1 : 0; }

template <std::floating_point Real>
Real sqrt(Real x) {
  return std::sqrt(x);
}

/// Returns a·b + c. Kernels fuse the two operations. Plain numbers do not, because the code outside kernels
/// is compiled for CPUs that lack the instruction, and would have to call a function for it.
template <std::floating_point Real>
Real mul_add(Real a, std::type_identity_t<Real> b, std::type_identity_t<Real> c) {
  return a * b + c;
}

/// Applies an integer function to the number's bit pattern, and reads the result as a number again.
template <std::floating_point Real, class Function>
Real with_bits(Real x, const Function& function) {
  return std::bit_cast<Real>(function(std::bit_cast<BitsOf<Real>>(x)));
}

template <std::floating_point Real, class Function>
Real with_bits(Real x, Real y, const Function& function) {
  return std::bit_cast<Real>(function(std::bit_cast<BitsOf<Real>>(x), std::bit_cast<BitsOf<Real>>(y)));
}

template <std::floating_point Real>
void load(Real& x, const Real* from) {
  x = *from;
}

template <std::floating_point Real>
void store(Real x, Real* to) {
  *to = x;
}

/// Returns a number of type T whose lanes are read from consecutive values in memory.
template <class T, class Real>
T loaded(const Real* from) {
  T x;
  load(x, from);
  return x;
}

template <class T>
T abs(const T& x) {
  return with_bits(x, [](auto bits) { return bits << 1U >> 1U; });
}

/// If either argument is NaN, min and max return `b` on every instruction set.
template <class T>
T min(const T& a, const std::type_identity_t<T>& b) {
  return select(a < b, a, b);
}

template <class T>
T max(const T& a, const std::type_identity_t<T>& b) {
  return select(a > b, a, b);
}

template <class T>
T square(const T& x) {
  return x * x;
}

}  // namespace geodesic::internal
