#pragma once

#include "geodesic/physics/emitters/synchrotron_disk.h"
#include "geodesic/physics/simulation/dump.h"

namespace geodesic::internal {

/// The gas of a GRMHD simulation, as one dump shows it. Light crosses the dump in no time, which is known as
/// the fast-light approximation.
struct Simulation final : SynchrotronDisk {
  static constexpr const char* kType = "grmhd";
  static constexpr const char* kHelp =
      "A GRMHD simulation, from dumps in the Illinois HDF5 format, in polarised synchrotron light.";

  DumpSeries series;
  MassUnit unit;
  ElectronHeating heating;
  double sigma_cut = 1;
  std::optional<double> outer_radius;
  bool reverse_field = false;

  FieldTable fields() override;
  DiskInfo info() const override;
  std::optional<Conflict> conflict(double spin) const override;
  /// The scene reader must have opened the series.
  std::unique_ptr<PolarizedMedium> polarized_medium(const EmitterSetting& setting) const override;

  using DiskKind::dumps;
  using DiskKind::mass_unit;
  DumpSeries* dumps() override { return &series; }
  MassUnit* mass_unit() override { return &unit; }

 private:
  FieldTable series_fields();
  FieldTable gas_fields();
};

}  // namespace geodesic::internal
