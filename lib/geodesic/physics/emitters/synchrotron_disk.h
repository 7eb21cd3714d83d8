#pragma once

#include "geodesic/physics/emitters/disk.h"
#include "geodesic/physics/synchrotron/electron_settings.h"

namespace geodesic::internal {

/// The base of the disks whose gas is a hot plasma that shines by synchrotron radiation.
struct SynchrotronDisk : DiskKind {
  ElectronSettings electrons;
  std::vector<double> order_gains = {1};
  double beam = 0;
  FalseColor look;

  Annulus outline(double spin) const override;
  OrderGains gains() const override { return OrderGains::of_list(order_gains); }
  FalseColor false_color() const override { return look; }
  std::vector<std::string> color_keys() const override;
  void remove_order_gains() override { order_gains = {1}; }

 protected:
  /// Returns the keys of the gas, followed by those of its light. `temperature_keys` only set the electrons'
  /// temperature.
  FieldTable with_light_fields(FieldTable gas, const std::vector<std::string>& temperature_keys);
  DiskInfo shared_info() const {
    return {.has_medium = true,
            .radiometry = Radiometry::specific_intensity,
            .changes_with_time = false,
            .beam_width = beam,
            .has_polarized_medium = true};
  }

  /// How many times as finely as by default rays sample the gas.
  double sampling_ = 1;
};

}  // namespace geodesic::internal
