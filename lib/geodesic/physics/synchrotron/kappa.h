// Synchrotron coefficients of electrons with a kappa distribution, which is thermal at low energies and a
// power law at high ones. Emission and absorption are the fits of Pandya et al. (2016, eqs. 35 to 42), and
// the Faraday coefficients those of Marszewski et al. (2021). All are functions of X = ν/(ν_c (κw)² sin θ).
#pragma once

#include <memory>
#include <optional>

#include "geodesic/physics/synchrotron/fit_terms.h"

namespace geodesic::internal {

/// The distribution dn/dγ ∝ γ √(γ² − 1) (1 + (γ − 1)/(κw))^−(κ + 1).
struct KappaDistribution {
  double kappa = 3.5;
  /// This is w. Without a value it is Θ(κ − 3)/κ, which gives the energy of thermal electrons at the plasma's
  /// temperature.
  std::optional<double> width;
};

std::unique_ptr<Electrons> kappa_electrons(const KappaDistribution& distribution, Isa isa);

/// Each coefficient joins a power law for low frequencies to one for high frequencies, as (low^−s +
/// high^−s)^(−1/s). This holds the logarithms of their constant factors, and the sharpness s.
struct KappaBridge {
  double log_low, log_high, sharpness;
};

/// The fit of the Faraday coefficients at one of the four values of κ that have one, and its share in the
/// result.
struct KappaFaradayFit {
  double share;
  PairTable of_width;      ///< The factors of ρ_Q and ρ_V that depend on w.
  PairTable of_frequency;  ///< Those that depend on X.
};

/// The constants of their kernel.
struct KappaModel {
  double kappa;
  double fixed_width, width_over_temperature;       ///< One of these is 0.
  std::array<KappaBridge, 3> emission, absorption;  ///< For I, Q and V.
  /// Its first number is z^(κ − 1/3) ₂F₁(κ − 1/3, κ + 1; κ + 2/3; −z) for z = κw, as a logarithm.
  PairTable log_hypergeometric;
  std::array<KappaFaradayFit, 2> faraday;
};

template <Isa kIsa>
void kappa_coefficients(const KappaModel& model, const PlasmaCells& plasma, double frequency,
                        TransferCoefficients& result);

}  // namespace geodesic::internal
