#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/synchrotron/power_law.h"

namespace geodesic::internal {
namespace {

/// Returns (1 − (ν_min/ν)^e)/e for e = p/2 − 1 and ν_min = γ_min² ν_c sin θ. The formula does not hold below
/// ν_min, where this is 0.
template <class T>
T conversion_growth(const PowerLawModel& model, const T& log_ratio) {
  const T log_range = max(T(-log_ratio - 2 * model.log_gamma_min), 0.0);
  const double power = model.index / 2 - 1;
  if (power > -1e-8 && power < 1e-8) return log_range;
  return (1.0 - bounded_exp(T(-power * log_range))) * (1 / power);
}

template <class T>
FitResult<T> power_law_fit(const PowerLawModel& model, const FitTerms<T>& terms) {
  const T log_ratio = log(terms.transverse_ratio());
  const T root_ratio = sqrt(terms.transverse_ratio());
  const T scaled_power = bounded_exp(T((model.index + 1) / 2 * log_ratio));
  const T obliquity = pow(max(T(exp(T(-0.96 * log(terms.sin2_angle))) - 1.0), 0.0), 0.512);
  const PolarizedCoefficient<T> emission = {
      1.0, model.emission_q, model.emission_v * terms.cos_angle * terms.over_sin_angle * root_ratio};
  const PolarizedCoefficient<T> absorption = {
      1.0, model.absorption_q,
      model.absorption_v * select(terms.cos_angle < 0.0, -obliquity, obliquity) * root_ratio};
  // The sign of ρ_Q is that of thermal electrons, which every distribution shares at high frequencies.
  return {emission.limited().times(model.emission_i * terms.emission_scale * scaled_power),
          absorption.limited().times(model.absorption_i * terms.absorption_scale * scaled_power * root_ratio),
          model.conversion * terms.conversion_scale() * conversion_growth(model, log_ratio),
          model.rotation * terms.cold_rotation()};
}

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void power_law_coefficients(const PowerLawModel& model, const PlasmaCells& plasma,
                                             double frequency, TransferCoefficients& result) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>)
    power_law_fit(model, FitTerms<T>(plasma, i, frequency)).store_in(result, i);
}

template void power_law_coefficients<kKernelIsa>(const PowerLawModel&, const PlasmaCells&, double,
                                                 TransferCoefficients&);

}  // namespace geodesic::internal
