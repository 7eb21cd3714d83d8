// Synchrotron coefficients of electrons with a relativistic thermal (Maxwell-Jüttner) distribution.
#pragma once

#include <memory>

#include "geodesic/physics/synchrotron/fit_terms.h"

namespace geodesic::internal {

/// The published fits of thermal emission.
enum class ThermalFit { dexter, pandya };

std::unique_ptr<Electrons> thermal_electrons(ThermalFit fit, Isa isa);

/// The constants of their kernel.
struct ThermalModel {
  ThermalFit fit;
  const PairTable& bessel_ratios;
  /// The factors f(X) of ρ_Q and g(X) of ρ_V, as functions of X² = 1000 √2 Θ² ν_c sin θ/ν.
  const PairTable& faraday_factors;
};

template <Isa kIsa>
void thermal_coefficients(const ThermalModel& model, const PlasmaCells& plasma, double frequency,
                          TransferCoefficients& result);

}  // namespace geodesic::internal
