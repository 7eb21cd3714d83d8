// Physical constants in Gaussian cgs units (CODATA 2018), which plasma physics uses.
#pragma once

namespace geodesic::internal {

inline constexpr double kLightSpeedCgs = 2.99792458e10;
inline constexpr double kPlanckCgs = 6.62607015e-27;
inline constexpr double kBoltzmannCgs = 1.380649e-16;
inline constexpr double kElectronChargeCgs = 4.803204712570263e-10;
inline constexpr double kElectronMassCgs = 9.1093837015e-28;
inline constexpr double kProtonMassCgs = 1.67262192369e-24;
inline constexpr double kElectronEnergyCgs = kElectronMassCgs * kLightSpeedCgs * kLightSpeedCgs;
inline constexpr double kJanskyCgs = 1e-23;
/// GM/c² for the Sun.
inline constexpr double kSolarMassInCm = 147662.50380501;

}  // namespace geodesic::internal
