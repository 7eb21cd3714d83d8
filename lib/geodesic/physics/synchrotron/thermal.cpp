#include "geodesic/physics/synchrotron/thermal.h"

#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

/// Returns the factor f(X) of the Faraday conversion: Shcherbakov's (2008) fit, with Dexter's (2016) limit
/// for large X.
double conversion_factor(double x) {
  const double slow_decay = 0.011 * exp_negative(x / 47.2);
  const double limit = power_of(2, -1.0 / 3) * power_of(3, -23.0 / 6) * 1e4 * kPi * power_of(x, -8.0 / 3);
  const double share_of_limit = 1 / (1 + power_of(x / 120, -20));  // This is (1 + tanh(10 ln(X/120)))/2.
  return 2.011 * exp_negative(power_of(x, 1.035) / 4.7) -
         sincos(x / 2).cos * exp_negative(power_of(x, 1.2) / 2.73) - slow_decay +
         (slow_decay - limit) * share_of_limit;
}

/// The factor g(X) of the Faraday rotation is also from Shcherbakov (2008).
const PairTable& thermal_faraday_factors() {
  static const PairTable kTable(-24, 34, [](double x2) {
    return NumberPair{conversion_factor(sqrt(x2)), 1 - 0.11 * log(1 + 0.035 * sqrt(x2))};
  });
  return kTable;
}

class ThermalElectrons final : public Electrons {
 public:
  ThermalElectrons(ThermalFit fit, Isa isa)
      : model_{fit, bessel_ratios(), thermal_faraday_factors()}, isa_(isa) {}

  void find_coefficients(const PlasmaCells& plasma, double frequency,
                         TransferCoefficients& result) const override {
    with_isa(isa_, [&]<Isa kIsa>() { thermal_coefficients<kIsa>(model_, plasma, frequency, result); });
  }

 private:
  ThermalModel model_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Electrons> thermal_electrons(ThermalFit fit, Isa isa) {
  return std::make_unique<ThermalElectrons>(fit, isa);
}

}  // namespace geodesic::internal
