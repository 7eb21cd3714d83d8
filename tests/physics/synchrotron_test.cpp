// Tests the fits of the synchrotron coefficients against direct integrals over the electrons.
#include "geodesic/base/math/special_functions.h"
#include "geodesic/physics/synchrotron/kappa.h"
#include "geodesic/physics/synchrotron/power_law.h"
#include "geodesic/physics/synchrotron/thermal.h"
#include "support/stokes.h"

namespace geodesic::internal {
namespace {

constexpr double kCharge = 4.8032047e-10, kMass = 9.1093837e-28, kLight = 2.99792458e10;
constexpr double kGauss = 30;
constexpr double kCyclotron = kCharge * kGauss / (2 * kPi * kMass * kLight);

using Distribution = std::function<double(double gamma)>;

/// Integrates over γ from `low` to `high`, in even steps of ln(γ − 1).
double over_gamma(double low, double high, const Distribution& integrand) {
  constexpr int kSteps = 500;
  const double step = std::log((high - 1) / (low - 1)) / kSteps;
  double sum = 0;
  for (int i = 0; i < kSteps; ++i) {
    const double excess = (low - 1) * std::exp((i + 0.5) * step);
    sum += integrand(1 + excess) * excess * step;
  }
  return sum;
}

/// Returns K_ν(x), or with `is_integrated` its integral from x to infinity.
double bessel_k(double order, double x, bool is_integrated = false) {
  double sum = 0;
  for (int i = 0; x * std::cosh(0.1 * i) < 600; ++i) {
    const double t = 0.1 * i;
    sum += (i == 0 ? 0.05 : 0.1) * std::exp(-x * std::cosh(t)) * std::cosh(order * t) /
           (is_integrated ? std::cosh(t) : 1);
  }
  return sum;
}

/// Electrons whose coefficients are integrated from the power that each radiates (Rybicki and Lightman 1979,
/// chapter 6; Legg and Westfold 1968). That holds for γ ≫ 1.
struct Population {
  Distribution shape;
  double low = 1.001, high = 1e7;

  double mean(const Distribution& value) const {
    return over_gamma(low, high, [&](double gamma) { return shape(gamma) * value(gamma); }) /
           over_gamma(low, high, shape);
  }

  /// Returns j and α for Stokes I, Q or V, as `parameter` is 0, 1 or 2.
  std::array<double, 2> coefficients(int parameter, double frequency, double angle) const {
    const double across = kCyclotron * std::sin(angle);
    const auto power = [&](double gamma) {
      const double x = frequency / (1.5 * across * gamma * gamma);
      const double spectrum = parameter == 0   ? x * bessel_k(5.0 / 3, x, true)
                              : parameter == 1 ? x * bessel_k(2.0 / 3, x)
                                               : 4 / (3 * gamma * std::tan(angle)) *
                                                     (bessel_k(1.0 / 3, x, true) + x * bessel_k(1.0 / 3, x));
      return std::numbers::sqrt3 / 2 * kCharge * kCharge / kLight * across * spectrum;
    };
    const auto absorbed = [&](double gamma) {
      const auto occupation = [&](double g) { return std::log(shape(g) / (g * std::sqrt(g * g - 1))); };
      return shape(gamma) > 1e-200 ? -power(gamma) * (occupation(gamma * 1.00001) - occupation(gamma)) /
                                         (1e-5 * gamma) / (2 * kMass * square(frequency))
                                   : 0;
    };
    return {mean(power), mean(absorbed)};
  }
};

TransferCoefficients fitted(const Electrons& electrons, double temperature, double frequency, double angle) {
  TransferCoefficients result;
  electrons.find_coefficients(uniform_plasma(1, temperature, kGauss, std::cos(angle)), frequency, result);
  return result;
}

/// The tolerances are for I, Q and V. They are the errors of the published fits, and not of our arithmetic.
void expect_fit(const Electrons& electrons, const Population& population, double temperature,
                double frequency, std::array<double, 3> tolerances) {
  for (const double angle : {1.0, 2.2}) {
    const TransferCoefficients fit = fitted(electrons, temperature, frequency, angle);
    const std::array<double, 3> emission = {fit.emission_i[0], fit.emission_q[0], fit.emission_v[0]};
    const std::array<double, 3> absorption = {fit.absorption_i[0], fit.absorption_q[0], fit.absorption_v[0]};
    for (std::size_t k = 0; k < 3; ++k) {
      const auto [j, alpha] = population.coefficients(static_cast<int>(k), frequency, angle);
      EXPECT_NEAR(emission[k] / j, 1, tolerances[k]) << "IQV"[k] << " at " << frequency << " and " << angle;
      EXPECT_NEAR(absorption[k] / alpha, 1, tolerances[k])
          << "IQV"[k] << " at " << frequency << " and " << angle;
    }
  }
}

Population thermal_population(double temperature) {
  return {[=](double gamma) {
            return gamma * std::sqrt(gamma * gamma - 1) * std::exp((1 - gamma) / temperature);
          },
          1.001, 300 * temperature};
}

Population kappa_population(double kappa, double width) {
  return {[=](double gamma) {
    return gamma * std::sqrt(gamma * gamma - 1) * std::pow(1 + (gamma - 1) / (kappa * width), -kappa - 1);
  }};
}

TEST(Synchrotron, BothThermalFitsMatchTheIntegralOverElectrons) {
  for (const double ratio : {1e3, 3e4}) {
    expect_fit(*thermal_electrons(ThermalFit::dexter, choose_isa("best")), thermal_population(20), 20,
               ratio * kCyclotron, {0.006, 0.01, 0.003});
    expect_fit(*thermal_electrons(ThermalFit::pandya, choose_isa("best")), thermal_population(20), 20,
               ratio * kCyclotron, {0.025, 0.12, 0.27});
  }
}

TEST(Synchrotron, ThePowerLawFitsMatchTheIntegralOverElectrons) {
  for (const double index : {2.0, 3.0, 4.5})
    expect_fit(*power_law_electrons({index, 3, 1e7}, choose_isa("best")),
               {[=](double gamma) { return std::pow(gamma, -index); }, 3}, 1, 1e5 * kCyclotron,
               {3e-4, 0.006, 0.02});
}

TEST(Synchrotron, TheKappaFitsMatchTheIntegralOverElectrons) {
  for (const double kappa : {3.5, 6.0}) {
    const auto electrons = kappa_electrons({kappa, 10}, choose_isa("best"));
    for (const double ratio : {3e2, 3e4, 1e8})
      expect_fit(*electrons, kappa_population(kappa, 10), 1, ratio * kCyclotron, {0.09, 0.18, 0.2});
  }
}

TEST(Synchrotron, TheAutomaticKappaWidthGivesTheThermalEnergy) {
  const TransferCoefficients automatic = fitted(*kappa_electrons({4, {}}, Isa::scalar), 400, 1e14, 1);
  EXPECT_DOUBLE_EQ(automatic.emission_i[0],
                   fitted(*kappa_electrons({4, 100}, Isa::scalar), 1, 1e14, 1).emission_i[0]);
  const auto energy = [](double gamma) { return gamma; };
  EXPECT_NEAR(kappa_population(4, 100).mean(energy) / thermal_population(400).mean(energy), 1, 0.01);
}

// Far above the synchrotron frequencies, ρ_Q is 2⟨γ⟩ times n e² ν_c² sin²θ/(mₑcν³), and ρ_V is about ⟨ln
// γ/γ²⟩ times that of cold electrons, for any relativistic distribution.
TEST(Synchrotron, EveryDistributionHasTheFaradayCoefficientsOfHighFrequencies) {
  constexpr double kFrequency = 1e14 * kCyclotron;
  const double scale = kCharge * kCharge / (kMass * kLight * kFrequency);
  const auto check = [&](const Electrons& electrons, const Population& population, double tolerance,
                         double more_rotation = 1) {
    const TransferCoefficients fit = fitted(electrons, 100, kFrequency, 1);
    const double conversion =
        scale * square(1e-14 * std::sin(1)) * population.mean([](double gamma) { return 2 * gamma; });
    const double rotation = 2e-14 * scale * std::cos(1) * population.mean([](double gamma) {
      return (std::log(2 * gamma) - 0.5) / square(gamma);
    });
    EXPECT_NEAR(fit.conversion[0] / conversion, 1, tolerance);
    EXPECT_NEAR(fit.rotation[0] / (more_rotation * rotation), 1, 0.2);
  };
  check(*thermal_electrons(ThermalFit::dexter, Isa::scalar), thermal_population(100), 2e-4);
  // The published ρ_V has the power law go on below γ_min as γ², which multiplies it by p + 2.
  check(*power_law_electrons({3.5, 100, 1e7}, Isa::scalar),
        {[](double gamma) { return std::pow(gamma, -3.5); }, 100}, 2e-4, 5.5);
  check(*kappa_electrons({5, 40}, Isa::scalar), kappa_population(5, 40), 0.2);
  check(*kappa_electrons({4.25, 40}, Isa::scalar), kappa_population(4.25, 40), 0.3);
}

TEST(Synchrotron, TheSpecialFunctionsMatchTheStandardLibrary) {
  for (const double x : {0.05, 0.7, 1.0, 4.5, 30.0, 600.0}) {
    EXPECT_NEAR(gamma_function(std::min(x, 100.0)) / std::tgamma(std::min(x, 100.0)), 1, 1e-12) << x;
    for (std::size_t n = 0; n < 3; ++n)
      EXPECT_NEAR(scaled_bessel_k(x)[n] / (std::exp(x) * std::cyl_bessel_k(static_cast<double>(n), x)), 1,
                  1e-9)
          << x;
  }
}

}  // namespace
}  // namespace geodesic::internal
