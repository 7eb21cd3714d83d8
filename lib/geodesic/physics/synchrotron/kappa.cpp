#include "geodesic/physics/synchrotron/kappa.h"

#include <algorithm>

#include "geodesic/base/math/quadrature.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/base/math/special_functions.h"

namespace geodesic::internal {
namespace {

std::array<KappaBridge, 3> emission_bridges(double k) {
  const double low = 4 * kPi * gamma_function(k - 4.0 / 3) / (power_of(3, 7.0 / 3) * gamma_function(k - 2));
  const double high = power_of(3, (k - 1) / 2) * (k - 2) * (k - 1) / 4 * gamma_function(k / 4 - 1.0 / 3) *
                      gamma_function(k / 4 + 4.0 / 3);
  return {{{log(low), log(high), 3 * power_of(k, -1.5)},
           {log(low / 2), log(high * (0.64 + k / 50)), 3.7 * power_of(k, -1.6)},
           {log(low * 0.5625 * power_of(k, -0.528)), log(high * 0.765625 * power_of(k, -0.44)),
            3 * power_of(k, -1.5)}}};
}

std::array<KappaBridge, 3> absorption_bridges(double k) {
  const double norm = (k - 2) * (k - 1) * k;
  const double low = power_of(3, 1.0 / 6) * 10 / 41 * 2 * kPi * norm / (3 * k - 1) * gamma_function(5.0 / 3);
  const double high = kPi * sqrt(kPi) / 3 * norm * (2 * gamma_function(2 + k / 2) / (2 + k) - 1);
  return {{{log(low), log(high * (power_of(3 / k, 4.75) + 0.6)), power_of(1.6 * k - 1.75, -0.86)},
           {log(low * 25 / 48), log(high * (441 * power_of(k, -5.76) + 0.55)), 1.4 * power_of(k, -1.15)},
           {log(low * 0.77 * power_of(k, -0.7)),
            log(high * 14.3 * (169 * power_of(k, -8) + 0.0052 * k - 0.0526 + 0.235 / k)),
            1.22 * power_of(k, -1.136) + 0.007}}};
}

/// The function equals c ∫ s^(c − 1) (1 + s)^−(κ + 1) ds from 0 to z, for c = κ − 1/3. The table asks for
/// rising z, so the integral is carried on from each entry to the next.
PairTable log_hypergeometric_table(double k) {
  const double c = k - 1.0 / 3;
  const auto integrand = [=](double s) { return c * exp((c - 1) * log(s) - (k + 1) * log(1 + s)); };
  double last = 0;
  double integral = 0;
  return {-16, 20, [&](double z) {
            integral += last == 0 ? power_of(z, c) : gauss_integral(integrand, last, z - last);
            last = z;
            return NumberPair{log(integral), 0};
          }};
}

/// The published constants of the Faraday coefficients at one κ.
struct FaradayConstants {
  std::array<double, 3> conversion_width;  ///< These multiply w, √w and √w e^(−5w).
  /// They stand in 1 − exp(−X^0.84/c₀) − sin(c₁X) exp(−c₂X^c₃).
  std::array<double, 4> conversion_frequency;
  std::array<double, 3> rotation_numerator, rotation_denominator;  ///< These are polynomials in w.
  double rotation_frequency;  ///< It stands in 1 − 0.17 ln(1 + c/√X).
};

/// These are for κ = 3.5, 4, 4.5 and 5.
constexpr std::array<FaradayConstants, 4> kFaradayConstants = {{
    {{17, -3, 7}, {30, 0.1, 1.5, 0.471}, {1, 2, 1}, {1, 4, 25.0 / 8}, 0.447},
    {{46.0 / 3, -5.0 / 3, 17.0 / 3}, {18, 1.0 / 6, 1.75, 0.5}, {50, 54, 1}, {50, 134, 30.0 / 11}, 0.391},
    {{14, -13.0 / 8, 4.5}, {12, 0.25, 2, 0.525}, {38, 43, 1}, {38, 92.5, 7.0 / 3}, 0.348},
    {{12.5, -1, 5}, {8, 0.375, 2.25, 0.541}, {13.0 / 14, 1, 0}, {13.0 / 14, 2, 0}, 0.313},
}};

KappaFaradayFit faraday_fit(const FaradayConstants& fit, double share) {
  const auto of_width = [&](double w) {
    const std::array<double, 3>& c = fit.conversion_width;
    return NumberPair{c[0] * w + sqrt(w) * (c[1] + c[2] * exp_negative(5 * w)),
                      bessel_ratios()(w).first * value_at(fit.rotation_numerator, w) /
                          value_at(fit.rotation_denominator, w)};
  };
  const auto of_frequency = [&](double x) {
    const std::array<double, 4>& c = fit.conversion_frequency;
    return NumberPair{1 - exp_negative(power_of(x, 0.84) / c[0]) -
                          sincos(c[1] * x).sin * exp_negative(c[2] * power_of(x, c[3])),
                      1 - 0.17 * log(1 + fit.rotation_frequency / sqrt(x))};
  };
  return {share, {-16, 18, of_width}, {-16, 24, of_frequency}};
}

/// The Faraday coefficients are interpolated linearly in κ, and keep the nearest fit beyond the four.
KappaModel kappa_model(const KappaDistribution& distribution) {
  const double k = distribution.kappa;
  const double place = std::clamp(2 * (k - 3.5), 0.0, 3.0);
  const std::size_t below = std::min(static_cast<std::size_t>(place), std::size_t{2});
  const double share = place - static_cast<double>(below);
  return {
      k,
      distribution.width.value_or(0),
      distribution.width ? 0 : (k - 3) / k,
      emission_bridges(k),
      absorption_bridges(k),
      log_hypergeometric_table(k),
      {faraday_fit(kFaradayConstants[below], 1 - share), faraday_fit(kFaradayConstants[below + 1], share)}};
}

class KappaElectrons final : public Electrons {
 public:
  KappaElectrons(const KappaDistribution& distribution, Isa isa)
      : model_(kappa_model(distribution)), isa_(isa) {}

  void find_coefficients(const PlasmaCells& plasma, double frequency,
                         TransferCoefficients& result) const override {
    with_isa(isa_, [&]<Isa kIsa>() { kappa_coefficients<kIsa>(model_, plasma, frequency, result); });
  }

 private:
  KappaModel model_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Electrons> kappa_electrons(const KappaDistribution& distribution, Isa isa) {
  return std::make_unique<KappaElectrons>(distribution, isa);
}

}  // namespace geodesic::internal
