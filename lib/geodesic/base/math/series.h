// Arithmetic on truncated power series, for Taylor-series integrators of differential equations. Such an
// integrator represents each step as a polynomial in the time since the start of the step.
#pragma once

#include "geodesic/base/math/elementary.h"
#include "geodesic/base/math/polynomial.h"

namespace geodesic::internal {

/// Returns coefficient kPower of the product of two series (the Cauchy product). The terms with the highest
/// coefficients are added last, because an integrator computes those last.
template <std::size_t kPower, class A, class B>
auto product_term(const A& a, const B& b) {
  auto sum = a[kPower / 2] * b[kPower - kPower / 2];
  unrolled<kPower>([&](auto step) {
    constexpr std::size_t kIndex = step % 2 == 0 ? kPower / 2 + 1 + step / 2 : kPower / 2 - 1 - step / 2;
    sum = mul_add(a[kIndex], b[kPower - kIndex], sum);
  });
  return sum;
}

/// Returns coefficient kPower of the square of a series. Symmetry makes this half the work of product_term.
template <std::size_t kPower, class T, std::size_t kTerms>
T square_term(const std::array<T, kTerms>& a) {
  if constexpr (kPower == 0) {
    return a[0] * a[0];
  } else {
    constexpr std::size_t kPairs = (kPower + 1) / 2;
    T sum = a[kPairs - 1] * a[kPower - kPairs + 1];
    unrolled<kPairs - 1>(
        [&](auto step) { sum = mul_add(a[kPairs - 2 - step], a[kPower - kPairs + 2 + step], sum); });
    return kPower % 2 == 0 ? mul_add(a[kPower / 2], a[kPower / 2], sum + sum) : sum + sum;
  }
}

/// Multiplying coefficient kPower of a series' second derivative by this gives coefficient kPower + 2 of the
/// series itself.
template <std::size_t kPower>
inline constexpr double kTwiceIntegrated = 1.0 / static_cast<double>((kPower + 1) * (kPower + 2));

/// Returns log₂ of the longest step for which neither of the last two terms exceeds about 2^log2_error. Two
/// terms are checked because either one may happen to be zero.
template <class T, std::size_t kTerms>
T log2_safe_step(const std::array<T, kTerms>& c, const std::type_identity_t<T>& log2_error) {
  return min((log2_error - approx_log2(abs(c[kTerms - 1]))) * (1.0 / (kTerms - 1)),
             (log2_error - approx_log2(abs(c[kTerms - 2]))) * (1.0 / (kTerms - 2)));
}

}  // namespace geodesic::internal
