// What the fits of the synchrotron coefficients share, whatever the distribution of the electrons.
#pragma once

#include "geodesic/base/math/octave_table.h"
#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/physics/transfer/polarized_medium.h"

namespace geodesic::internal {

/// Two numbers that one lookup in an OctaveTable gives together.
struct NumberPair {
  double first, second;

  friend NumberPair operator+(NumberPair a, NumberPair b) { return {a.first + b.first, a.second + b.second}; }
  friend NumberPair operator*(double scale, NumberPair a) { return {scale * a.first, scale * a.second}; }
};

using PairTable = OctaveTable<NumberPair>;

/// Gives K₀/K₂ and K₁/K₂ for the modified Bessel functions of 1/Θ, as a function of Θ.
const PairTable& bessel_ratios();

/// Returns xʸ for x > 0 and any y, unlike pow.
inline double power_of(double x, double y) { return exp(y * log(x)); }

/// Returns eˣ for any x. Results that no picture could show become 0, and huge ones are limited, so that
/// products stay normal numbers.
template <class T>
T bounded_exp(const T& x) {
  return select(x > -200.0, exp(min(max(x, -200.0), 200.0)), 0.0);
}

/// What the fits take from one vector of cells. All is in the gas's frame and in cgs units.
template <class T>
struct FitTerms {
  FitTerms(const PlasmaCells& plasma, std::size_t first, double camera_frequency)
      : frequency(camera_frequency * loaded<T>(&plasma.energy[first])),
        over_frequency(1.0 / frequency),
        temperature(loaded<T>(&plasma.temperature[first])),
        cos_angle(loaded<T>(&plasma.cos_angle[first])),
        sin2_angle(max(T(1.0 - square(cos_angle)), 1e-16)),
        over_sin_angle(inverse_sqrt(sin2_angle)),
        sin_angle(sin2_angle * over_sin_angle),
        cyclotron_ratio(kCyclotronFrequency * max(loaded<T>(&plasma.field[first]), 1e-30) * over_frequency),
        emission_scale(kElectronChargeCgs * kElectronChargeCgs / kLightSpeedCgs *
                       loaded<T>(&plasma.density[first]) * frequency),
        absorption_scale(emission_scale * square(over_frequency) * (1 / kElectronMassCgs)) {}

  /// The cyclotron frequency ν_c = eB/(2π mₑc) in a field of 1 gauss.
  static constexpr double kCyclotronFrequency =
      kElectronChargeCgs / (2 * kPi * kElectronMassCgs * kLightSpeedCgs);

  /// Returns ν_c sin θ/ν.
  T transverse_ratio() const { return cyclotron_ratio * sin_angle; }
  /// Returns the factor n e² ν_c² sin²θ/(mₑcν³) of every distribution's ρ_Q.
  T conversion_scale() const { return absorption_scale * square(transverse_ratio()); }
  /// Returns ρ_V of cold electrons, 2n e² ν_c cos θ/(mₑcν²).
  T cold_rotation() const { return 2.0 * absorption_scale * cyclotron_ratio * cos_angle; }

  T frequency, over_frequency, temperature;
  T cos_angle, sin2_angle, over_sin_angle, sin_angle;  ///< Of the angle θ between the ray and the field.
  T cyclotron_ratio;                                   ///< This is ν_c/ν.
  T emission_scale;                                    ///< This is n e² ν/c.
  T absorption_scale;                                  ///< This is n e²/(mₑcν).
};

/// The I, Q and V of an emission or an absorption coefficient.
template <class T>
struct PolarizedCoefficient {
  T i, q, v;

  /// The fits can exceed full polarisation outside their range. This scales Q and V down to at most 99% of I.
  PolarizedCoefficient limited() const {
    const T polarized2 = mul_add(q, q, square(v));
    const T most = 0.99 * i;
    const auto exceeds = polarized2 > square(most);
    if (!any(exceeds)) return *this;
    const T scale = select(exceeds, most * inverse_sqrt(max(polarized2, 1e-300)), 1.0);
    return {i, scale * q, scale * v};
  }

  PolarizedCoefficient times(const T& factor) const { return {factor * i, factor * q, factor * v}; }
};

/// All the coefficients of one vector of cells.
template <class T>
struct FitResult {
  PolarizedCoefficient<T> emission, absorption;
  T conversion, rotation;

  void store_in(TransferCoefficients& result, std::size_t first) const {
    store(emission.i, &result.emission_i[first]);
    store(emission.q, &result.emission_q[first]);
    store(emission.v, &result.emission_v[first]);
    store(absorption.i, &result.absorption_i[first]);
    store(absorption.q, &result.absorption_q[first]);
    store(absorption.v, &result.absorption_v[first]);
    store(conversion, &result.conversion[first]);
    store(rotation, &result.rotation[first]);
  }
};

/// Looks up each lane of x.
template <class T>
std::array<T, 2> looked_up(const PairTable& table, const T& x) {
  std::array<double, kLaneCount<T>> firsts;
  std::array<double, kLaneCount<T>> seconds;
  store(x, firsts.data());
  for (std::size_t lane = 0; lane < kLaneCount<T>; ++lane) {
    const NumberPair found = table(firsts[lane]);
    firsts[lane] = found.first;
    seconds[lane] = found.second;
  }
  return {loaded<T>(firsts.data()), loaded<T>(seconds.data())};
}

}  // namespace geodesic::internal
