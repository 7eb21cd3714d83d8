#include "geodesic/base/math/fused_multiply_add.h"

#include "geodesic/base/math/random.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

template <class Real>
bool agrees_with_fma(Real a, Real b, Real c) {
  const Real right = std::fma(a, b, c);
  const auto is_right = [&](Real found) {
    return std::isnan(right) ? std::isnan(found)
                             : found == right && std::signbit(found) == std::signbit(right);
  };
  return is_right(emulated_multiply_add(a, b, c)) && is_right(fused_multiply_add(a, b, c));
}

/// Numbers with few significant bits make ties, on which a second rounding would go wrong.
template <class Real>
Real random_real(RandomSequence& random, int widest_exponent) {
  const int digits = 1 + static_cast<int>(random.bits() % std::numeric_limits<Real>::digits);
  const double whole = std::round(std::ldexp(random.between(-1, 1), digits));
  const int exponent = static_cast<int>(random.between(-widest_exponent, widest_exponent));
  return std::ldexp(static_cast<Real>(whole), exponent - digits);
}

template <class Real>
void expect_the_results_of_fma() {
  using Limits = std::numeric_limits<Real>;
  RandomSequence random(7, 0);
  for (int i = 0; i < 300000; ++i) {
    const int range = i % 4 == 0 ? Limits::max_exponent : Limits::digits;
    const Real a = random_real<Real>(random, range);
    const Real b = random_real<Real>(random, range);
    for (const Real c : {random_real<Real>(random, range), -(a * b), a * b * Limits::epsilon() / 2})
      ASSERT_TRUE(agrees_with_fma(a, b, c)) << std::hexfloat << a << ' ' << b << ' ' << c;
  }
  const std::vector<Real> special = {0,
                                     -Real{0},
                                     1,
                                     -1,
                                     Limits::max(),
                                     Limits::lowest(),
                                     Limits::denorm_min(),
                                     Limits::infinity(),
                                     Limits::quiet_NaN()};
  for (const Real a : special) {
    for (const Real b : special) {
      for (const Real c : special) EXPECT_TRUE(agrees_with_fma(a, b, c)) << a << ' ' << b << ' ' << c;
    }
  }
}

TEST(FusedMultiplyAdd, TheEmulationGivesTheBitsOfTheCLibrary) {
  expect_the_results_of_fma<double>();
  expect_the_results_of_fma<float>();
}

}  // namespace
}  // namespace geodesic::internal
