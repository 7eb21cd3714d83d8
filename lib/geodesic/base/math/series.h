// Arithmetic on truncated power series, for Taylor-series integrators of differential equations. Such an
// integrator represents each step as a polynomial in the time since the start of the step.
#pragma once

#include "geodesic/base/math/elementary.h"
#include "geodesic/base/math/polynomial.h"

namespace geodesic::internal {

/// Returns kCount coefficients of the product of two series (the Cauchy product), from kPower on.
/// Neighbouring coefficients share most of their factors, so computing them together saves loads, and changes
/// no bit. The terms with the highest coefficients are added last, because an integrator computes those last.
template <std::size_t kPower, std::size_t kCount, class A, class B>
auto product_terms(const A& a, const B& b) {
  std::array<decltype(a[0] * b[0]), kCount> sums;
  unrolled<kPower + kCount>([&](auto step) {
    unrolled<kCount>([&](auto i) {
      constexpr std::size_t kOwnPower = kPower + i;
      constexpr std::size_t kIndex =
          step % 2 == 1 ? kOwnPower / 2 + (step + 1) / 2 : kOwnPower / 2 - step / 2;
      if constexpr (step == 0) {
        sums[i] = a[kIndex] * b[kOwnPower - kIndex];
      } else if constexpr (step <= kOwnPower) {
        sums[i] = mul_add(a[kIndex], b[kOwnPower - kIndex], sums[i]);
      }
    });
  });
  return sums;
}

/// Does the same for the square of a series. Symmetry makes this half the work of product_terms.
template <std::size_t kPower, std::size_t kCount, class T, std::size_t kTerms>
std::array<T, kCount> square_terms(const std::array<T, kTerms>& a) {
  std::array<T, kCount> sums;
  unrolled<(kPower + kCount) / 2>([&](auto step) {
    unrolled<kCount>([&](auto i) {
      constexpr std::size_t kPairs = (kPower + i + 1) / 2;
      if constexpr (step < kPairs) {
        const T& low = a[kPairs - 1 - step];
        const T& high = a[kPower + i + 1 + step - kPairs];
        sums[i] = step == 0 ? T(low * high) : mul_add(low, high, sums[i]);
      }
    });
  });
  unrolled<kCount>([&](auto i) {
    const T& middle = a[(kPower + i) / 2];
    if constexpr (kPower + i == 0) {
      sums[i] = middle * middle;
    } else {
      sums[i] = (kPower + i) % 2 == 0 ? mul_add(middle, middle, sums[i] + sums[i]) : sums[i] + sums[i];
    }
  });
  return sums;
}

/// Calls `body(power, count)` with compile-time constants, to cover the powers 0 to kPowers − 1 in rising
/// order, two at a time. In an equation of second order, coefficient k + 2 depends only on the coefficients
/// up to k, so two of them can be computed together.
template <std::size_t kPowers, class Body>
constexpr void in_pairs(const Body& body) {
  using std::integral_constant;
  if constexpr (kPowers % 2 == 1)
    body(integral_constant<std::size_t, 0>(), integral_constant<std::size_t, 1>());
  unrolled<kPowers / 2>([&](auto pair) {
    body(integral_constant<std::size_t, kPowers % 2 + 2 * pair>(), integral_constant<std::size_t, 2>());
  });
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
