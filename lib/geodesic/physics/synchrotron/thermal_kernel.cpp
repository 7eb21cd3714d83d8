#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/synchrotron/thermal.h"

namespace geodesic::internal {
namespace {

/// The fit of Dexter (2016, appendix A), in x = ν/(1.5 ν_c Θ² sin θ).
template <class T>
PolarizedCoefficient<T> dexter_emission(const FitTerms<T>& terms, const T& over_temperature) {
  const T over_x = 1.5 * terms.transverse_ratio() * square(terms.temperature);
  const T sixth = exp(T(log(over_x) * (1.0 / 6)));  // This is x^(−1/6).
  const T third = square(sixth);
  const PolarizedCoefficient<T> shape = {
      2.5651 * mul_add(mul_add(third, 0.9977, 1.92), third, 1.0),
      2.5651 * mul_add(mul_add(third, 0.499873, 0.93193), third, 1.0),
      (4.0 / 3) * terms.cos_angle * terms.over_sin_angle * over_temperature *
          (1.81384 * over_x + third * mul_add(sixth, mul_add(sixth, 3.42319, 0.0292545), 2.03773))};
  return shape.limited().times(terms.emission_scale * square(over_temperature) * (0.5 / std::numbers::sqrt3) *
                               bounded_exp(T(-1.8899 / third)));
}

/// The fit of Pandya et al. (2016, eqs. 29 and 31), in x = ν/((2/9) ν_c Θ² sin θ), with the IAU's sign of V.
template <class T>
PolarizedCoefficient<T> pandya_emission(const FitTerms<T>& terms) {
  constexpr double kTwoToElevenTwelfths = 1.8877486253633868;
  constexpr SinCos<double> kOffset = {0.9001004421765051, 0.4356824462767121};  // The angle is 1.12.
  const T log_x = -log(T((2.0 / 9) * terms.transverse_ratio() * square(terms.temperature)));
  const T log_temperature = log(terms.temperature);
  const T sixth = exp(T(log_x * (1.0 / 6)));
  const T root = sixth * square(sixth);
  const T tau = exp(T(0.96 * log_temperature));
  const T linear = (std::numbers::sqrt2 * kPi / 27) * terms.sin_angle;
  const T growth = (exp(T(0.6 * log_temperature)) * (1.0 / 25) + 0.7) * exp(T(0.36 * log_x));
  const PolarizedCoefficient<T> shape = {
      linear * square(T(root + kTwoToElevenTwelfths * sixth)),
      linear * square(T(root + kTwoToElevenTwelfths * sixth * (7.0 * tau + 35.0) / (10.0 * tau + 75.0))),
      (37.0 - 87.0 * (terms.sin_angle * kOffset.cos - terms.cos_angle * kOffset.sin)) *
          exp(T((5.0 / 3) * log(T(1.0 + growth)))) / (100.0 * (terms.temperature + 1.0))};
  return shape.limited().times(terms.emission_scale * terms.cyclotron_ratio * bounded_exp(T(-square(sixth))));
}

/// Returns 1/B_ν for Planck's law, by which Kirchhoff's law turns emission into absorption.
template <class T>
T inverse_planck(const FitTerms<T>& terms, const T& over_temperature) {
  const T y = (kPlanckCgs / kElectronEnergyCgs) * terms.frequency * over_temperature;
  T exp_minus_one = y * mul_add(y, mul_add(y, 1.0 / 6, 0.5), 1.0);
  if (any(y > 1e-4)) exp_minus_one = select(y > 1e-4, exp(min(y, 100.0)) - 1.0, exp_minus_one);
  return (kLightSpeedCgs * kLightSpeedCgs / (2 * kPlanckCgs)) * exp_minus_one * square(terms.over_frequency) *
         terms.over_frequency;
}

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void thermal_coefficients(const ThermalModel& model, const PlasmaCells& plasma,
                                           double frequency, TransferCoefficients& result) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const FitTerms<T> terms(plasma, i, frequency);
    const auto [k0_over_k2, k1_over_k2] = looked_up(model.bessel_ratios, terms.temperature);
    const auto [f, g] =
        looked_up(model.faraday_factors,
                  T(1000 * std::numbers::sqrt2 * square(terms.temperature) * terms.transverse_ratio()));
    const T over_temperature = 1.0 / terms.temperature;
    const PolarizedCoefficient<T> emission =
        model.fit == ThermalFit::dexter ? dexter_emission(terms, over_temperature) : pandya_emission(terms);
    FitResult<T>{emission, emission.times(inverse_planck(terms, over_temperature)),
                 terms.conversion_scale() * f * (k1_over_k2 + 6.0 * terms.temperature),
                 terms.cold_rotation() * k0_over_k2 * g}
        .store_in(result, i);
  }
}

template void thermal_coefficients<kKernelIsa>(const ThermalModel&, const PlasmaCells&, double,
                                               TransferCoefficients&);

}  // namespace geodesic::internal
