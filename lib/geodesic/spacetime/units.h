#pragma once

#include "geodesic/core/fields.h"

namespace geodesic::internal {

/// What ties a scene to a real source. Rays do not depend on it.
struct PhysicalUnits {
  std::optional<double> mass;
  std::optional<double> distance;

  FieldTable fields() {
    return {field("mass", mass,
                  {.unit = "solar masses", .range = {1e-6, 1e13}, .words = {"none"}, .help = "Of the hole."}),
            field("distance", distance,
                  {.unit = "parsecs", .range = {1e-6, 1e11}, .words = {"none"}, .help = "To the hole."})};
  }

  /// The angle that one M spans on the sky. None without both a mass and a distance.
  std::optional<double> microarcseconds_per_m() const {
    constexpr double kSolarMassInAu =
        1476.6250380501 / 149597870700;  // An au at a parsec spans an arcsecond.
    if (!mass || !distance) return std::nullopt;
    return 1e6 * kSolarMassInAu * *mass / *distance;
  }
};

}  // namespace geodesic::internal
