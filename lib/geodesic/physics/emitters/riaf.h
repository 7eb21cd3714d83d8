#pragma once

#include "geodesic/physics/emitters/synchrotron_disk.h"

namespace geodesic::internal {

/// A Gaussian cloud of electrons that follows a circular orbit in the equatorial plane, and keeps its shape.
struct PlasmaSpot {
  double radius = 8;
  double azimuth = 0;
  double size = 1;
  double density = 3e6;
  double temperature = 3e11;
  std::optional<double> lifetime;
  double peak_time = 0;

  FieldTable fields();
};

/// A radiatively inefficient accretion flow: the power laws of Broderick and Loeb (2006), and hot spots that
/// orbit in them.
struct Riaf final : SynchrotronDisk {
  static constexpr const char* kType = "riaf";
  static constexpr const char* kHelp =
      "An analytic hot accretion flow with optional hot spots, in polarised synchrotron light.";

  double density = 3e7;
  double density_index = -1.1;
  double temperature = 3e11;
  double temperature_index = -0.84;
  double scale_height = 0.1;
  double beta = 10;
  std::vector<double> field_weights = {0, 0, 1};
  double outer_radius = 100;
  std::vector<PlasmaSpot> hot_spots;

  FieldTable fields() override;
  DiskInfo info() const override;
  std::optional<Conflict> conflict(double spin) const override;
  std::unique_ptr<PolarizedMedium> polarized_medium(const EmitterSetting& setting) const override;
  std::optional<double> first_spot_radius() const override {
    return hot_spots.empty() ? std::nullopt : std::optional(hot_spots.front().radius);
  }

 private:
  FieldTable flow_fields();
};

}  // namespace geodesic::internal
