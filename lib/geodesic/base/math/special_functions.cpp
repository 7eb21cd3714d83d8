#include "geodesic/base/math/special_functions.h"

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {

// Stirling's series (Abramowitz and Stegun 1964, eq. 6.1.41) is applied once the recurrence has raised x
// enough.
double gamma_function(double x) {
  assert(x > 0 && x < 150);
  double product = 1;
  while (x < 20) {
    product *= x;
    x += 1;
  }
  constexpr std::array<double, 4> kTail = {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680};
  return sqrt(2 * kPi) * exp((x - 0.5) * log(x) - x + value_at(kTail, 1 / square(x)) / x) / product;
}

// The trapezoidal rule converges exponentially on eˣKₙ(x) = ∫ exp(−x(cosh t − 1)) cosh nt dt (eq. 9.6.24).
std::array<double, 3> scaled_bessel_k(double x) {
  assert(x > 0);
  const double step = min(0.3, 0.7 / sqrt(x));
  const double growth = exp(step);
  std::array<double, 3> sums = {0.5, 0.5, 0.5};
  for (double power = growth;; power *= growth) {
    const double cosh = (power + 1 / power) / 2;
    if (x * (cosh - 1) > 30) return {step * sums[0], step * sums[1], step * sums[2]};
    const double weight = exp(-x * (cosh - 1));
    sums = {sums[0] + weight, sums[1] + weight * cosh, sums[2] + weight * (2 * square(cosh) - 1)};
  }
}

}  // namespace geodesic::internal
