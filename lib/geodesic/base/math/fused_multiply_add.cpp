// The emulation is that of Boldo and Melquiond (2008). It splits the exact result into a leading part and a
// remainder, and rounds the remainder to odd, so that the last addition rounds as a single one would.
#include "geodesic/base/math/fused_multiply_add.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace geodesic::internal {
namespace {

/// A number that is the exact sum of two doubles.
struct DoublePair {
  double high, low;
};

DoublePair exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Each half has at most 26 significant bits.
DoublePair halves_of(double x) {
  const double scaled = (0x1p27 + 1) * x;
  const double high = scaled - (scaled - x);
  return {high, x - high};
}

DoublePair exact_product(double a, double b) {
  const DoublePair x = halves_of(a);
  const DoublePair y = halves_of(b);
  const double product = a * b;
  return {product, (x.high * y.high - product) + x.high * y.low + x.low * y.high + x.low * y.low};
}

/// Returns the sum if it is exact, and otherwise that neighbour of it whose last bit is 1.
double sum_rounded_to_odd(double a, double b) {
  const auto [sum, error] = exact_sum(a, b);
  const bool is_inexact = std::abs(error) > 0;
  const bool was_rounded_outwards = is_inexact && (error < 0) != (sum < 0);
  const std::uint64_t truncated = std::bit_cast<std::uint64_t>(sum) - (was_rounded_outwards ? 1 : 0);
  return std::bit_cast<double>(truncated | (is_inexact ? 1 : 0));
}

#ifdef __x86_64__
template <class Real>
[[gnu::target("fma")]] Real by_instruction(Real a, Real b, Real c) {
  return std::fma(a, b, c);
}

template <class Real>
Real by_fastest_method(Real a, Real b, Real c) {
  if (__builtin_cpu_supports("fma")) return by_instruction(a, b, c);
  return emulated_multiply_add(a, b, c);
}
#else
template <class Real>
Real by_fastest_method(Real a, Real b, Real c) {
  return std::fma(a, b, c);
}
#endif

}  // namespace

double fused_multiply_add(double a, double b, double c) { return by_fastest_method(a, b, c); }
float fused_multiply_add(float a, float b, float c) { return by_fastest_method(a, b, c); }

[[gnu::noinline]] double emulated_multiply_add(double a, double b, double c) {
  if (a == 0 || b == 0) return a * b + c;
  const bool is_safe =
      std::abs(a * b) > 0x1p-900 && std::abs(a) + std::abs(b) < 0x1p500 && std::abs(c) < 0x1p1000;
  if (!is_safe) return std::fma(a, b, c);
  const DoublePair product = exact_product(a, b);
  const DoublePair sum = exact_sum(c, product.high);
  return sum.high + sum_rounded_to_odd(sum.low, product.low);
}

[[gnu::noinline]] float emulated_multiply_add(float a, float b, float c) {
  return static_cast<float>(sum_rounded_to_odd(double{a} * double{b}, double{c}));
}

}  // namespace geodesic::internal
