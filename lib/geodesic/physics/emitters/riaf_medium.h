// The plasma of the disk `riaf`.
#pragma once

#include "geodesic/physics/emitters/riaf.h"

namespace geodesic::internal {

std::unique_ptr<PolarizedMedium> riaf_medium(const Riaf& flow, double sampling,
                                             const EmitterSetting& setting);

/// The constants of its kernel. Lengths and times are in M, and temperatures are Θ = kT/(mₑc²).
struct RiafModel {
  static constexpr std::size_t kMaxSpots = 16;

  struct Spot {
    double radius, size, density, temperature;
    double azimuth;  ///< In radians from the camera's, at the clock's time.
    double angular_velocity;
    double time_since_peak, over_lifetime;  ///< The latter is 0 for an endless spot.
  };

  double unit_length;  ///< M in cm.
  double isco;
  double density, density_index, temperature, temperature_index, scale_height;
  double field_factor;  ///< This is B²r/n.
  std::array<double, 3> field_weights;
  bool has_lags;  ///< Whether spots are shown where they were when their light left.
  /// A loop that is cross-fading has two copies of each spot.
  std::array<Spot, 2 * kMaxSpots> spots = {};
  std::size_t spot_count = 0;
};

template <Isa kIsa>
void sample_riaf(const RiafModel& model, const PanelRule& rule, const Path& path, const PathStep& step,
                 NodePanel& nodes, PlasmaCells& plasma);

}  // namespace geodesic::internal
