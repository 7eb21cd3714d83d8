#pragma once

#include "geodesic/base/color/color_ramp.h"
#include "geodesic/physics/emitters/jet.h"

namespace geodesic::internal {

/// A jet whose radius grows as the root of the height, as that of M87 nearly does (Asada and Nakamura 2012).
/// Its brightness is a model chosen for its look; its lensing and beaming are exact.
struct ParabolicJet final : JetKind {
  static constexpr const char* kType = "parabolic";
  static constexpr const char* kHelp =
      "Two paraboloids of glowing, twisted filaments, which flow outwards at a relativistic speed.";

  double length = 60;
  double base_radius = 0.6;
  double tip_radius = 5;
  double lorentz_factor = 1.6;
  double brightness = 10;
  double emission_index = -1.6;
  double temperature = 12000;
  std::vector<ColorStop> colors;
  double hollowness = 0.3;
  double turbulence = 1;
  double twist = 1;
  int seed = 1;

  FieldTable fields() override;
  bool exists() const override { return true; }
  bool changes_with_time() const override { return turbulence > 0; }
  std::optional<Conflict> conflict() const override;
  std::unique_ptr<Medium> medium(const EmitterSetting& setting) const override;
};

}  // namespace geodesic::internal
