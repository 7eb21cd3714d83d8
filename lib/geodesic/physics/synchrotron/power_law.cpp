#include "geodesic/physics/synchrotron/power_law.h"

#include "geodesic/base/math/special_functions.h"

namespace geodesic::internal {
namespace {

PowerLawModel power_law_model(const PowerLaw& law) {
  const double p = law.index;
  const double norm = (p - 1) / (power_of(law.gamma_min, 1 - p) - power_of(law.gamma_max, 1 - p));
  return {.index = p,
          .log_gamma_min = log(law.gamma_min),
          .emission_i = norm * power_of(3, p / 2) / (2 * (p + 1)) * gamma_function((3 * p - 1) / 12) *
                        gamma_function((3 * p + 19) / 12),
          .emission_q = (p + 1) / (p + 7.0 / 3),
          .emission_v = 0.684 * power_of(p, 0.49) * std::numbers::sqrt3,
          .absorption_i = norm * power_of(3, (p + 1) / 2) / 4 * gamma_function((3 * p + 2) / 12) *
                          gamma_function((3 * p + 22) / 12),
          .absorption_q = power_of(0.034 * p - 0.0344, 0.086),
          .absorption_v = power_of(0.71 * p + 0.0352, 0.394) * power_of(3.1, 0.512),
          .conversion = norm * power_of(law.gamma_min, 2 - p),
          .rotation = norm * (p + 2) / (p + 1) * power_of(law.gamma_min, -(p + 1)) * log(law.gamma_min)};
}

class PowerLawElectrons final : public Electrons {
 public:
  PowerLawElectrons(const PowerLaw& law, Isa isa) : model_(power_law_model(law)), isa_(isa) {}

  void find_coefficients(const PlasmaCells& plasma, double frequency,
                         TransferCoefficients& result) const override {
    with_isa(isa_, [&]<Isa kIsa>() { power_law_coefficients<kIsa>(model_, plasma, frequency, result); });
  }

 private:
  PowerLawModel model_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Electrons> power_law_electrons(const PowerLaw& law, Isa isa) {
  return std::make_unique<PowerLawElectrons>(law, isa);
}

}  // namespace geodesic::internal
