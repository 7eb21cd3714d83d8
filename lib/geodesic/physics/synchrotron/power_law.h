// Synchrotron coefficients of electrons with a power-law distribution. Emission and absorption are the fits
// of Pandya et al. (2016, eqs. 33 and 34), which hold for γ_min² < ν/ν_c < γ_max². The Faraday coefficients
// are those of Jones and O'Dell (1977), in the form that Dexter (2016) gives them.
#pragma once

#include <memory>

#include "geodesic/physics/synchrotron/fit_terms.h"

namespace geodesic::internal {

/// The distribution dn/dγ ∝ γ^−index between two Lorentz factors.
struct PowerLaw {
  double index = 3;
  double gamma_min = 10;
  double gamma_max = 1e5;
};

std::unique_ptr<Electrons> power_law_electrons(const PowerLaw& law, Isa isa);

/// The constants of their kernel: the factors of each coefficient that depend on the distribution alone.
struct PowerLawModel {
  double index, log_gamma_min;
  double emission_i, emission_q, emission_v;  ///< Those of Q and V are relative to I, as in the next line.
  double absorption_i, absorption_q, absorption_v;
  double conversion, rotation;
};

template <Isa kIsa>
void power_law_coefficients(const PowerLawModel& model, const PlasmaCells& plasma, double frequency,
                            TransferCoefficients& result);

}  // namespace geodesic::internal
