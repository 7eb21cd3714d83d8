// Magnetised gas that emits, absorbs and rotates polarised light along a ray's path.
#pragma once

#include "geodesic/physics/transfer/panel.h"

namespace geodesic::internal {

/// No medium has electrons colder than this Θ, which is 5.9 million kelvin.
inline constexpr double kLeastTemperature = 1e-3;

/// The plasma in the middle of each of a panel's cells, as the ray meets it.
struct alignas(64) PlasmaCells {
  NodeValues density;                  ///< Of the electrons, in cm⁻³.
  NodeValues temperature;              ///< Θ = kT/(mₑc²) of the electrons.
  NodeValues field;                    ///< In gauss.
  NodeValues energy, cos_angle, q, u;  ///< These are the members of RayInGas, for the field's direction.
  NodeValues length;                   ///< The cell's length in the gas's frame, in cm.
  /// This is positive in the gas, and not outside it. If it is continuous, edges near the ends of a panel are
  /// found better.
  NodeValues edge;
};

/// The coefficients of the transfer equation in the gas's frame, in cgs units. Q > 0 is at right angles to
/// the projected field, which leaves no U. The polarised part of the emission or of the absorption must not
/// exceed its I.
struct alignas(64) TransferCoefficients {
  NodeValues emission_i, emission_q, emission_v;
  NodeValues absorption_i, absorption_q, absorption_v;
  NodeValues conversion, rotation;  ///< The Faraday coefficients ρ_Q and ρ_V.
};

/// A population of electrons, which gives a plasma its coefficients.
class Electrons {
 public:
  virtual ~Electrons() = default;

  /// `frequency` is that at the camera, in Hz.
  virtual void find_coefficients(const PlasmaCells& plasma, double frequency,
                                 TransferCoefficients& result) const = 0;
};

/// Where a ray is at the start of a panel.
struct PanelStart {
  const Path& path;
  double u, inward_rate;  ///< These are 1/r and its derivative in Mino time.
};

class PolarizedMedium {
 public:
  virtual ~PolarizedMedium() = default;

  virtual MediumBounds bounds() const = 0;
  /// What the medium needs of a path beyond r and θ.
  virtual RayOutputs needs() const = 0;
  virtual const Electrons& electrons() const = 0;

  /// How many times as finely as by default the gas is to be sampled.
  virtual double sampling() const { return 1; }
  /// The number of cells in a unit of Mino time that misses no feature of the gas. Transfer adds more where
  /// they matter.
  virtual double cell_rate(const PanelStart& start) const = 0;

  /// Fills in the plasma at the panel's nodes, whose `jacobian` is the duration of their cells. If none is in
  /// the gas, it may fill in only `edge`.
  virtual void sample(const Path& path, const PathStep& step, NodePanel& nodes,
                      PlasmaCells& plasma) const = 0;
};

}  // namespace geodesic::internal
