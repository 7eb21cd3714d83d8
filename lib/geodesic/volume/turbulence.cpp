#include "geodesic/volume/turbulence.h"

#include "geodesic/math/random.h"
#include "geodesic/volume/particles.h"

namespace geodesic::internal {
namespace {

constexpr double kLongestPanel = 1.0 / 6;

/// Each lives for half an orbit of the inner edge. Their weights keep the noise's contrast.
std::array<GasModel::Copy, 2> copies_at(double time, double inner_radius) {
  const double life = kPi * inner_radius * sqrt(inner_radius);
  std::array<GasModel::Copy, 2> copies = {};
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const double lives = time / life + 0.25 + 0.5 * static_cast<double>(i);
    const double generation = std::floor(lives);
    const double offset =
        Dice(i, static_cast<std::uint64_t>(static_cast<std::int64_t>(generation))).between(0, 200);
    copies[i] = {(lives - generation) * life, sincos(kPi * (lives - generation)).sin, offset};
  }
  return copies;
}

class TurbulentGas final : public Medium {
 public:
  TurbulentGas(const VolumeDisk& disk, double inner_radius, double spin, double azimuth, Isa isa)
      : model_{spin,
               azimuth,
               inner_radius,
               disk.outer_radius,
               disk.thickness,
               disk.taper,
               disk.optical_depth,
               disk.turbulence,
               disk.corrugation,
               disk.emission_index,
               kLongestPanel / 22,
               copies_at(disk.time, inner_radius),
               Noise({.scale = 1, .octaves = 3, .gain = 0.6, .lacunarity = 2.2},
                     static_cast<std::uint64_t>(disk.seed)),
               Noise({.scale = 1, .octaves = 4, .gain = 0.8, .lacunarity = 2.1, .ridged = true},
                     ~static_cast<std::uint64_t>(disk.seed))},
        isa_(isa) {
    if (disk.particles > 0)
      particles_.emplace(disk, inner_radius, spin,
                         Particles::kReach * disk.outer_radius * kLongestPanel / 10);
  }

  MediumOutline outline() const override {
    const double reach =
        std::max(1.01 * (kGasReach + 0.5 * model_.corrugation), particles_ ? Particles::kHeight : 0);
    return {model_.inner_radius,
            model_.outer_radius * (particles_ ? Particles::kReach : 1),
            1e-4,
            reach * model_.thickness,
            kLongestPanel,
            0.1,
            true};
  }

  bool sample(const PanelPlace& place, NodePanel& panel) const override {
    bool has_gas = false;
    with_isa(isa_, [&]<Isa kIsa>() { has_gas = sample_gas<kIsa>(model_, place, panel); });
    return has_gas;
  }

  double sparks(const PanelPlace& place, const NodePanel& panel, const NodeValues& passed) const override {
    if (!particles_) return 0;
    std::array<NodeValues, 2> places;
    with_isa(isa_, [&]<Isa kIsa>() { project_nodes<kIsa>(model_, place.step, panel, places); });
    const NodeValues& nodes = panel_rule().nodes;
    const double overhang = nodes[0] / (nodes[1] - nodes[0]);
    const auto node = [&](std::size_t i) {
      return Vec3{places[0][i], places[1][i], panel.height[i] / panel.u[i]};
    };
    double light = 0;
    Vec3 from = node(0);
    for (std::size_t i = 1; i < kNodes && passed[i] > 0.01; ++i) {
      const Vec3 to = node(i);
      light += passed[i] *
               particles_->light_along(from, to, {i == 1 ? -overhang : 0, i + 1 == kNodes ? 1 + overhang : 1},
                                       place.footprint);
      from = to;
    }
    return light;
  }

 private:
  GasModel model_;
  Isa isa_;
  std::optional<Particles> particles_;
};

}  // namespace

std::unique_ptr<Medium> make_medium(const VolumeDisk& disk, double spin, double azimuth, Isa isa) {
  return std::make_unique<TurbulentGas>(disk, std::max(disk.inner_radius.value_or(0), isco_radius(spin)),
                                        spin, azimuth, isa);
}

}  // namespace geodesic::internal
