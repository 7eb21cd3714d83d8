// The turbulent gas of a volume disk. Its density is procedural noise that the orbits shear: a model chosen
// for its look, not a fluid simulation.
#pragma once

#include "geodesic/physics/emitters/volume_disk.h"
#include "geodesic/physics/spacetime/kerr.h"
#include "geodesic/physics/transfer/medium.h"

namespace geodesic::internal {

/// Makes the medium of a volume disk. Its emission is the unshifted source function times the absorption.
std::unique_ptr<Medium> turbulent_gas(const VolumeDisk& disk, const EmitterSetting& setting);

/// The constants of that medium, for its kernel.
struct GasModel {
  double spin, azimuth;
  double inner_radius, outer_radius, thickness, taper, optical_depth, turbulence, corrugation, emission_index;
  /// The spacing of the quadrature nodes, as a fraction of the radius. Finer detail is filtered out.
  double node_spacing;
  /// Two copies of the noise, half a lifetime apart, are sheared by the orbits and cross-faded. `life` is
  /// that lifetime, and `first_age` is how long a new copy has already been sheared, both in M.
  double life, first_age;
  Clock clock;
  double time;
  /// Whether the gas is shown as it was when its light left it.
  bool has_lags;
  Noise eddies, filaments;
  /// The contrast of the finest structure, and the size of its largest cells across the orbits, in M.
  double detail, detail_size;
  Noise clumps, wisps;
  /// The age, weight and offset of each copy in a still picture, where they are the same for all the gas.
  std::array<std::array<double, 3>, 2> still = {};

  /// Returns the random offset into the noise that a copy uses during one of its lifetimes.
  double offset_of(std::size_t copy, double generation) const;
};

/// The density is cut off this many scale heights from the midplane.
inline constexpr double kGasCutoff = 1.9;

/// Fills in the emission, absorption and frequency shift at a panel's nodes. Returns false if none is in the
/// gas.
template <Isa kIsa>
bool sample_gas(const GasModel& gas, const PanelRule& rule, const PanelPlace& place, NodePanel& panel);

/// Computes the positions of a panel's nodes, in M, in the frame where the camera is at the model's azimuth.
template <Isa kIsa>
void project_nodes(const GasModel& gas, const PathStep& step, const NodePanel& panel, NodePlaces& places);

}  // namespace geodesic::internal
