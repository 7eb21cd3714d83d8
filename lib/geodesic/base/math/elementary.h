// Elementary functions for `double` and for SIMD vectors of doubles. They use only +, −, ×, ÷, `mul_add` and
// bit operations, so unlike the C library's they give the same bits on every CPU (see docs/accuracy.md). Each
// reduces its argument to a small interval and sums a Taylor series there. log, exp and atan2 are accurate to
// 4 ulp. An argument outside a function's stated range gives a meaningless result; debug builds assert that
// it does not occur.
#pragma once

#include <cassert>
#include <limits>
#include <numbers>

#include "geodesic/base/core/isa.h"
#include "geodesic/base/math/polynomial.h"
#include "geodesic/base/math/scalar.h"

// An assertion makes a function too large for the compiler to inline by itself. The linker could then pick
// its copy from an unoptimised source, which slows the sanitized tests several times.
#ifdef NDEBUG
#define GEODESIC_INLINE_IF_CHECKED
#else
#define GEODESIC_INLINE_IF_CHECKED [[gnu::always_inline]] inline
#endif

namespace geodesic::internal {

inline constexpr double kPi = std::numbers::pi;

namespace elementary {

inline constexpr std::uint64_t kMantissaBits = 52;
inline constexpr std::uint64_t kBitsOfOne = 0x3ff0000000000000;
inline constexpr std::uint64_t kBitsOfRootHalf = 0x3fe6a09e667f3bcd;
inline constexpr std::uint64_t kBitsOfTwoTo52 = 0x4330000000000000;
/// This constant minimises the error of the first guess of an inverse square root (Robertson 2012).
inline constexpr std::uint64_t kInverseRootBits = 0x5fe6eb50c7b537a9;
inline constexpr double kExponentBias = 1023;
// ln 2 and π/2 are each split into two parts, for Cody-Waite range reduction. The high parts end in zero
// bits, so that their products with small integers are exact.
inline constexpr double kLn2High = 0x1.62e42feep-1;
inline constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
inline constexpr double kHalfPiHigh = 0x1.921fb544p+0;
inline constexpr double kHalfPiLow = 0x1.0b4611a626331p-34;

/// Returns the coefficients 1/first, 1/(first + 2), 1/(first + 4) and so on.
template <std::size_t kTerms>
constexpr std::array<double, kTerms> odd_reciprocals(double first) {
  std::array<double, kTerms> terms{};
  for (std::size_t k = 0; k < kTerms; ++k) terms[k] = 1 / (first + 2 * static_cast<double>(k));
  return terms;
}

/// Returns the coefficients 1/first!, 1/(first + stride)! and so on.
template <std::size_t kTerms>
constexpr std::array<double, kTerms> inverse_factorials(std::size_t first, std::size_t stride) {
  std::array<double, kTerms> terms{};
  for (std::size_t k = 0; k < kTerms; ++k) {
    double factorial = 1;
    for (std::size_t n = 2; n <= first + k * stride; ++n) factorial *= static_cast<double>(n);
    terms[k] = 1 / factorial;
  }
  return terms;
}

/// These are Taylor coefficients without their signs. A "tail" leaves out the series' first term.
inline constexpr auto kAtanhTail = odd_reciprocals<10>(3);
inline constexpr auto kAtanTail = odd_reciprocals<20>(3);
inline constexpr auto kExpSeries = inverse_factorials<14>(0, 1);
inline constexpr auto kSineTail = inverse_factorials<8>(3, 2);
inline constexpr auto kCosineSeries = inverse_factorials<9>(0, 2);

inline constexpr double kSmallestNormal = 0x1p-1022;

/// Returns whether an argument is valid, for assertions. NaN is valid, because it marks a failed ray. So is
/// anything inside a kernel, which also computes results that it then discards.
template <class T>
bool is_in_domain(const T& x, double low, double high = std::numeric_limits<double>::infinity()) {
  if constexpr (std::is_same_v<T, double>) {
    return !(x < low || x > high) || KernelScope::is_active();
  } else {
    return true;
  }
}

}  // namespace elementary

/// Rounds to the nearest integer, with ties going to the even one. It is valid for |x| < 2⁵¹.
template <class T>
T round(const T& x) {
  return (x + 0x1.8p52) - 0x1.8p52;
}

/// Approximates log₂ x for x ≥ 0, by interpolating linearly between powers of two. The result is too low by
/// at most 0.09, and is −1023 at x = 0.
template <class T>
GEODESIC_INLINE_IF_CHECKED T approx_log2(const T& x) {
  assert(elementary::is_in_domain(x, 0));
  using namespace elementary;
  return with_bits(x, [](auto bits) { return bits >> 12U | kBitsOfTwoTo52; }) * 0x1p-40 -
         (0x1p12 + kExponentBias);
}

/// Approximates 2ˣ for |x| < 1023, as the inverse of approx_log2. The result is exact for integers, and
/// otherwise too high by at most 6.2%.
template <class T>
GEODESIC_INLINE_IF_CHECKED T approx_exp2(const T& x) {
  assert(elementary::is_in_domain(x, -1023, 1023));
  return with_bits(x + (0x1p12 + elementary::kExponentBias), [](auto bits) { return bits << 12U; });
}

/// Approximates 1/x to within 13%, for x > 0.
template <class T>
T approx_reciprocal(const T& x) {
  assert(elementary::is_in_domain(x, elementary::kSmallestNormal));
  return with_bits(x, [](auto bits) { return 2 * elementary::kBitsOfOne - bits; });
}

/// Returns 1/√x to 2 ulp, for a positive, normal x. In a kernel it is several times as fast as a root and a
/// division. The first guess is within 3.5%, and each round applies the series of 1/√(1 − e) to third order.
template <class T>
T inverse_sqrt(const T& x) {
  assert(elementary::is_in_domain(x, elementary::kSmallestNormal));
  T root = with_bits(x, [](auto bits) { return elementary::kInverseRootBits - (bits >> 1U); });
  unrolled<2>([&](auto) {
    const T error = mul_add(-(x * root), root, 1.0);
    root = mul_add(root * error, mul_add(mul_add(error, 0.3125, 0.375), error, 0.5), root);
  });
  return root;
}

/// Returns the natural logarithm of a positive, normal x, using ln m = 2 atanh((m − 1)/(m + 1)) on its
/// mantissa m.
template <class T>
[[gnu::flatten]] GEODESIC_INLINE_IF_CHECKED T log(const T& x) {
  assert(elementary::is_in_domain(x, elementary::kSmallestNormal));
  using namespace elementary;
  const auto biased_exponent = [](auto bits) {
    return (bits + (kBitsOfOne - kBitsOfRootHalf)) >> kMantissaBits;
  };
  const T exponent = with_bits(x, [&](auto bits) { return biased_exponent(bits) | kBitsOfTwoTo52; }) -
                     (0x1p52 + kExponentBias);
  const T mantissa =  // It lies between √½ and √2.
      with_bits(x, [&](auto bits) { return bits + kBitsOfOne - (biased_exponent(bits) << kMantissaBits); });
  const T s = (mantissa - 1.0) / (mantissa + 1.0);
  const T atanh = mul_add(s * (s * s), value_at(kAtanhTail, s * s), s);
  return mul_add(exponent, kLn2High, mul_add(exponent, kLn2Low, 2.0 * atanh));
}

/// Returns eˣ, for |x| ≤ 708.
template <class T>
[[gnu::flatten]] GEODESIC_INLINE_IF_CHECKED T exp(const T& x) {
  assert(elementary::is_in_domain(x, -708, 708));
  using namespace elementary;
  const T exponent = round(x * std::numbers::log2e);
  return approx_exp2(exponent) *
         value_at(kExpSeries, mul_add(exponent, -kLn2Low, mul_add(exponent, -kLn2High, x)));
}

/// Raises x ≥ 0 to a positive power. Results below about 1e-300 become 0, and so does NaN.
template <class T>
T pow(const T& x, double power) {
  assert(elementary::is_in_domain(x, 0));
  const T logarithm = log(max(x, elementary::kSmallestNormal)) * power;
  return select(x > elementary::kSmallestNormal && logarithm > -690.0, exp(max(logarithm, -690.0)), 0.0);
}

/// Returns the angle of the point (x, y) from the x axis, in (−π, π]. It is 0 at the origin.
template <class T>
[[gnu::flatten]] T atan2(const T& y, const T& x) {
  const auto steep = abs(y) > abs(x);
  const T rise = select(steep, abs(x), abs(y));
  const T run = max(select(steep, abs(y), abs(x)), elementary::kSmallestNormal);
  const auto past_eighth = rise > (std::numbers::sqrt2 - 1) * run;
  const T t = select(past_eighth, rise - run, rise) / select(past_eighth, rise + run, run);
  T angle = t - t * (t * t) * value_at(elementary::kAtanTail, -(t * t));
  angle = select(past_eighth, angle + kPi / 4, angle);
  angle = select(steep, kPi / 2 - angle, angle);
  angle = select(x < 0.0, kPi - angle, angle);
  return select(y < 0.0 && angle < kPi, -angle, angle);
}

template <class T>
struct SinCos {
  T sin, cos;
};

/// Returns the sine and cosine of quarter_turns·π/2 + remainder. `quarter_turns` must be an integer, and
/// |remainder| at most π/4.
template <class T>
SinCos<T> sincos_reduced(const T& quarter_turns, const T& remainder) {
  const T remainder2 = remainder * remainder;
  const T sine = remainder - remainder * remainder2 * value_at(elementary::kSineTail, -remainder2);
  const T cosine = value_at(elementary::kCosineSeries, -remainder2);
  const T quadrant = quarter_turns - 4.0 * round(quarter_turns * 0.25 - 0.375);  // This is 0, 1, 2 or 3.
  const auto odd = abs(abs(quadrant - 2.0) - 1.0) < 0.5;
  const T sin = select(odd, cosine, sine);
  const T cos = select(odd, sine, cosine);
  return {select(quadrant > 1.5, 0.0 - sin, sin), select(abs(quadrant - 1.5) < 1.0, 0.0 - cos, cos)};
}

/// Returns the sine and cosine. The absolute error is below 2⁻⁵¹ for |radians| < 10⁶, and grows beyond that.
template <class T>
[[gnu::flatten]] SinCos<T> sincos(const T& radians) {
  using namespace elementary;
  const T quarter_turns = round(radians * (2 / kPi));
  return sincos_reduced(quarter_turns,
                        mul_add(quarter_turns, -kHalfPiLow, mul_add(quarter_turns, -kHalfPiHigh, radians)));
}

/// Returns the sine and cosine of an angle in degrees. Both are exact at multiples of 90°.
template <class T>
[[gnu::flatten]] SinCos<T> sincos_degrees(const T& degrees) {
  const T quarter_turns = round(degrees / 90.0);
  return sincos_reduced(quarter_turns, (degrees - 90.0 * quarter_turns) * (kPi / 180));
}

}  // namespace geodesic::internal
