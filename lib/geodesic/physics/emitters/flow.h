// The analytic accretion flow with which the Event Horizon Telescope compared its codes (Gold et al. 2020).
#pragma once

#include "geodesic/physics/emitters/disk.h"

namespace geodesic::internal {

struct AnalyticFlow final : DiskKind {
  static constexpr const char* kType = "flow";
  static constexpr const char* kHelp =
      "The test flow of the Event Horizon Telescope's code comparison (Gold et al. 2020), in janskys.";

  double emissivity = 3e-18;
  double absorption = 0;
  double spectral_index = 0;
  double flattening = 0;
  double angular_momentum = 0;
  double radius = 10;
  double pivot_frequency = 230e9;
  double beam = 0;
  std::vector<double> order_gains = {1};

  FieldTable fields() override;
  DiskInfo info() const override {
    return {.has_medium = true,
            .radiometry = Radiometry::specific_intensity,
            .changes_with_time = false,
            .beam_width = beam};
  }
  std::unique_ptr<Medium> medium(const EmitterSetting& setting) const override;
  OrderGains gains() const override { return OrderGains::of_list(order_gains); }
};

}  // namespace geodesic::internal
