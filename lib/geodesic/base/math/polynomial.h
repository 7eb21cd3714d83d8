// Evaluation of polynomials, their derivatives and their integrals, for plain or SIMD numbers. Coefficients
// are stored with the lowest power first.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "geodesic/base/math/scalar.h"

namespace geodesic::internal {

/// Calls `body(k)` for k = 0 to kCount − 1, passing k as a compile-time constant.
template <std::size_t kCount, class Body>
constexpr void unrolled(const Body& body) {
  [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    (body(std::integral_constant<std::size_t, kIndex>()), ...);
  }
  (std::make_index_sequence<kCount>());
}

/// Returns Σ term(k)·tᵏ for k = 0 to kTerms − 1. It applies Horner's rule to the even and the odd terms
/// separately, which halves the latency.
template <std::size_t kTerms, class T, class Term>
[[gnu::flatten]] T power_sum(const T& t, const Term& term) {
  static_assert(kTerms >= 3);
  const T t2 = t * t;
  std::array<T, 2> sums;
  unrolled<kTerms - 1>([&](auto step) {
    constexpr std::size_t kPower = kTerms - 1 - step;
    const T coefficient = term(std::integral_constant<std::size_t, kPower>());
    if constexpr (step < 2) {
      sums[kPower % 2] = coefficient;
    } else {
      sums[kPower % 2] = mul_add(sums[kPower % 2], t2, coefficient);
    }
  });
  return mul_add(t, mul_add(t, sums[0], sums[1]), term(std::integral_constant<std::size_t, 0>()));
}

/// Evaluates the polynomial with coefficients `c` at `t`.
template <class Coefficient, std::size_t kTerms, class T>
T value_at(const std::array<Coefficient, kTerms>& c, const T& t) {
  return power_sum<kTerms>(t, [&](auto k) { return T(c[k]); });
}

/// Evaluates the polynomial's derivative at `t`.
template <class Coefficient, std::size_t kTerms, class T>
T slope_at(const std::array<Coefficient, kTerms>& c, const T& t) {
  return power_sum<kTerms - 1>(t, [&](auto k) { return T(c[k + 1] * static_cast<double>(k + 1)); });
}

/// Returns the coefficients of the polynomial's derivative, for a caller that evaluates it many times.
template <class T, std::size_t kTerms>
std::array<T, kTerms - 1> derivative_of(const std::array<T, kTerms>& c) {
  std::array<T, kTerms - 1> derivative;
  unrolled<kTerms - 1>([&](auto k) { derivative[k] = c[k + 1] * static_cast<double>(k + 1); });
  return derivative;
}

/// Integrates the polynomial from 0 to `t`.
template <class T, std::size_t kTerms>
T integral_to(const std::array<T, kTerms>& c, const T& t) {
  return t * power_sum<kTerms>(t, [&](auto k) { return c[k] * (1 / static_cast<double>(k + 1)); });
}

}  // namespace geodesic::internal
