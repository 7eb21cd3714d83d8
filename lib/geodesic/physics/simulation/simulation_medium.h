// The plasma of the disk `grmhd`.
#pragma once

#include "geodesic/physics/simulation/simulation.h"

namespace geodesic::internal {

std::unique_ptr<PolarizedMedium> simulation_medium(const Simulation& simulation, double sampling,
                                                   const EmitterSetting& setting);

/// The constants of its kernel.
struct SimulationModel {
  DumpGrid grid;
  const Primitives* primitives;
  const CellPlasma* plasma;
  const std::array<float, 4>* polar_table;
  /// The cells along x₃ from one side of a pole to the other. It is 0 for
  /// a grid that leaves out the poles.
  double across_pole;
  double outer_horizon, inner_horizon;
  double camera_azimuth;                         ///< In radians.
  double unit_length, unit_density, unit_field;  ///< In cm, electrons per cm³ and gauss.
  double field_sign;
  double sigma_cut;
};

template <Isa kIsa>
void sample_simulation(const SimulationModel& model, const Path& path, const PathStep& step,
                       const NodePanel& nodes, PlasmaCells& plasma);

}  // namespace geodesic::internal
