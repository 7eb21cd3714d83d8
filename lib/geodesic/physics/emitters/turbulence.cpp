#include "geodesic/physics/emitters/turbulence.h"

#include "geodesic/base/math/random.h"
#include "geodesic/physics/emitters/orbiting_gas.h"
#include "geodesic/physics/emitters/page_thorne.h"
#include "geodesic/physics/emitters/particles.h"

namespace geodesic::internal {
namespace {

constexpr double kLongestPanel = 1.0 / 6;

/// Returns the preferred lifetime of the noise: half the Keplerian period at the inner edge, ignoring spin.
double natural_lifetime(double inner_radius) { return kPi * inner_radius * sqrt(inner_radius); }

class TurbulentGas final : public Medium {
 public:
  TurbulentGas(const VolumeDisk& disk, double inner_radius, double spin, double azimuth, const Clock& clock,
               Isa isa)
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
               clock.lifetime_near(natural_lifetime(inner_radius)),
               (natural_lifetime(inner_radius) - clock.lifetime_near(natural_lifetime(inner_radius))) / 2,
               clock,
               disk.time + clock.now,
               clock.travel_time && (clock.runs || !disk.hot_spots.empty()),
               Noise({.scale = 1, .octaves = 3, .gain = 0.6, .lacunarity = 2.2},
                     static_cast<std::uint64_t>(disk.seed)),
               Noise({.scale = 1, .octaves = 4, .gain = 0.8, .lacunarity = 2.1, .ridged = true},
                     ~static_cast<std::uint64_t>(disk.seed)),
               disk.detail,
               disk.clump_size(),
               Noise({.scale = 1, .octaves = 7, .gain = 0.82},
                     static_cast<std::uint64_t>(disk.seed) + 0x100000000U),
               Noise({.scale = 1, .octaves = 6, .gain = 0.85, .lacunarity = 2.1, .ridged = true},
                     static_cast<std::uint64_t>(disk.seed) + 0x200000000U)},
        disk_(disk),
        ramp_(disk.colors),
        emission_(spin),
        isa_(isa) {
    for (std::size_t copy = 0; copy < 2; ++copy) {
      const double lives = model_.time / model_.life + 0.25 + 0.5 * static_cast<double>(copy);
      const double share = lives - std::floor(lives);
      model_.still[copy] = {share * model_.life, sincos(kPi * share).sin,
                            model_.offset_of(copy, std::floor(lives))};
    }
    if (disk.particles > 0)
      particles_.emplace(disk, inner_radius, spin, clock,
                         Particles::kReach * disk.outer_radius * kLongestPanel / 10);
  }

  MediumOutline outline() const override {
    const double reach =
        std::max(1.01 * (kGasCutoff + 0.5 * model_.corrugation), particles_ ? Particles::kHeight : 0);
    return {{model_.inner_radius,
             model_.outer_radius * (particles_ ? Particles::kReach : 1),
             {1e-4, reach * model_.thickness}},
            kLongestPanel,
            0.1,
            true,
            model_.has_lags,
            disk_.clump_size()};
  }

  bool sample(const PanelPlace& place, NodePanel& panel) const override {
    bool has_gas = false;
    with_isa(isa_, [&]<Isa kIsa>() { has_gas = sample_gas<kIsa>(model_, rule_, place, panel); });
    if (has_gas && !disk_.hot_spots.empty()) add_hot_spots(place, panel);
    return has_gas;
  }

  double particle_light(const PanelPlace& place, const NodePanel& panel,
                        const NodeValues& transmittance) const override {
    if (!particles_ || !particles_->shows_in(place.footprint)) return 0;
    const NodeValues& nodes = rule_.nodes;
    return particles_->light_along(
        {places_of(place, panel), panel.lag, transmittance, nodes[0] / (nodes[1] - nodes[0])},
        place.footprint, isa_);
  }

  /// The observed bolometric intensity is proportional to g⁴T⁴, for the frequency shift g and the temperature
  /// T.
  double observed_brightness(double shift, double radius) const override {
    return disk_.brightness * square(square(shift)) * relative_flux(radius);
  }

  double temperature_at(double radius) const override {
    return disk_.temperature * sqrt(sqrt(relative_flux(radius)));
  }
  Rgb color_gain() const override { return disk_.palette_gain(); }
  double reference_temperature() const override { return disk_.temperature; }
  std::optional<Rgb> color_at(double radius) const override {
    if (disk_.colors.empty()) return std::nullopt;
    return ramp_.light_at((radius - model_.inner_radius) / (model_.outer_radius - model_.inner_radius));
  }

 private:
  /// Returns T⁴ of the gas at this radius, relative to that of the hottest gas.
  double relative_flux(double radius) const {
    if (disk_.temperature_law == TemperatureLaw::uniform) return 1;
    return emission_.flux(std::max(sqrt(radius), emission_.isco_x())) / emission_.peak_flux();
  }

  NodePlaces places_of(const PanelPlace& place, const NodePanel& panel) const {
    NodePlaces places;
    with_isa(isa_, [&]<Isa kIsa>() { project_nodes<kIsa>(model_, place.step, panel, places); });
    return places;
  }

  void add_hot_spots(const PanelPlace& place, NodePanel& panel) const {
    const NodePlaces places = places_of(place, panel);
    for (std::size_t i = 0; i < kNodes; ++i) {
      panel.emission[i] +=
          panel.absorption[i] * hot_spot_flux(disk_.hot_spots, model_.spin, model_.clock, 1 / panel.u[i],
                                              atan2(places.y[i], places.x[i]), panel.lag[i]);
    }
  }

  GasModel model_;
  VolumeDisk disk_;
  ColorRamp ramp_;
  PageThorne emission_;
  Isa isa_;
  const PanelRule& rule_ = panel_rule();
  std::optional<Particles> particles_;
};

}  // namespace

double GasModel::offset_of(std::size_t copy, double generation) const {
  const auto pattern = static_cast<std::int64_t>(clock.wrapped_generation(generation, life));
  return RandomSequence(copy, static_cast<std::uint64_t>(pattern)).between(0, 200);
}

std::unique_ptr<Medium> turbulent_gas(const VolumeDisk& disk, const EmitterSetting& setting) {
  return std::make_unique<TurbulentGas>(disk, inner_edge(disk.inner_radius, setting.spin), setting.spin,
                                        setting.camera_azimuth, setting.clock, setting.isa);
}

}  // namespace geodesic::internal
