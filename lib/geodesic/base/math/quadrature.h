// Numerical integration of smooth functions with the ten-point Gauss-Legendre rule.
#pragma once

#include <array>

#include "geodesic/base/math/scalar.h"

namespace geodesic::internal {

struct GaussNode {
  double offset, weight;
};

/// The rule's five positive nodes on [−1, 1], with their weights (Abramowitz and Stegun 1964, table 25.4).
/// The other five are their mirror images.
inline constexpr std::array<GaussNode, 5> kGaussNodes = {{
    {0.14887433898163122, 0.29552422471475287},
    {0.4333953941292472, 0.26926671930999635},
    {0.6794095682990244, 0.21908636251598204},
    {0.8650633666889845, 0.1494513491505806},
    {0.9739065285171717, 0.06667134430868814},
}};

/// Integrates over [begin, begin + width]. The error is about 1e-14 if every pole of the integrand is at
/// least `width` away from that interval.
template <class T, class Integrand>
T gauss_integral(const Integrand& integrand, const T& begin, const T& width) {
  const T half = 0.5 * width;
  const T middle = begin + half;
  T sum = 0.0;
  for (const GaussNode& node : kGaussNodes) {
    sum =
        sum + node.weight * (integrand(middle - half * node.offset) + integrand(middle + half * node.offset));
  }
  return sum * half;
}

/// A quotient that has not been divided yet.
template <class T>
struct Fraction {
  T numerator, denominator;
};

/// Does the same for an integrand that returns a Fraction. Each pair of nodes shares one division.
template <class T, class Integrand>
T gauss_integral_of_fraction(const Integrand& integrand, const T& begin, const T& width) {
  const T half = 0.5 * width;
  const T middle = begin + half;
  T sum = 0.0;
  for (const GaussNode& node : kGaussNodes) {
    const Fraction<T> early = integrand(mul_add(half, -node.offset, middle));
    const Fraction<T> late = integrand(mul_add(half, node.offset, middle));
    const T pair = mul_add(early.numerator, late.denominator, late.numerator * early.denominator) /
                   (early.denominator * late.denominator);
    sum = mul_add(pair, node.weight, sum);
  }
  return sum * half;
}

}  // namespace geodesic::internal
