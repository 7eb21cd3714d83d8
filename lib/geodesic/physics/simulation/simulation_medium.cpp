#include "geodesic/physics/simulation/simulation_medium.h"

#include "geodesic/physics/spacetime/cgs.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

SimulationModel simulation_model(const Simulation& simulation, const LoadedDump& dump,
                                 const EmitterSetting& setting) {
  const DumpGrid& grid = simulation.series.current->header().grid;
  const double length = kSolarMassInCm * setting.units.mass.value_or(1);
  // The unit is missing only for callers that trace rays without their light.
  const double density = simulation.unit.grams().value_or(0) / (length * square(length));
  return {.grid = grid,
          .primitives = dump.primitives->data(),
          .plasma = dump.plasma.data(),
          .polar_table = dump.polar_table.entries.data(),
          .across_pole = grid.start[1] > grid.step[1] / 100 ? 0 : kPi / grid.step[2],
          .outer_horizon = horizon_radius(setting.spin),
          .inner_horizon = inner_horizon_radius(setting.spin),
          .camera_azimuth = setting.camera_azimuth,
          .unit_length = length,
          .unit_density = density / (kProtonMassCgs + kElectronMassCgs),
          .unit_field = kLightSpeedCgs * sqrt(4 * kPi * density),
          .field_sign = simulation.reverse_field ? -1.0 : 1.0,
          .sigma_cut = simulation.sigma_cut};
}

class SimulationMedium final : public PolarizedMedium {
 public:
  SimulationMedium(const Simulation& simulation, double sampling, const EmitterSetting& setting)
      : dump_(simulation.series.current->loaded(simulation.heating)),
        model_(simulation_model(simulation, *dump_, setting)),
        electrons_(simulation.electrons.make(setting.isa)),
        outer_radius_(simulation.outer_radius.value_or(kNever)),
        sampling_(sampling),
        isa_(setting.isa) {}

  MediumBounds bounds() const override {
    constexpr double kGap = 0.01;  // Rays stop this far outside the horizon.
    const DumpGrid& grid = model_.grid;
    const double last_face = exp(grid.coordinate(0, static_cast<double>(grid.size[0])));
    return {std::max(model_.outer_horizon + kGap, exp(grid.start[0])),
            std::min({outer_radius_, grid.outer_radius, last_face}),
            {}};
  }

  RayOutputs needs() const override { return {.azimuth = true}; }
  const Electrons& electrons() const override { return *electrons_; }
  double sampling() const override { return sampling_; }

  double cell_rate(const PanelStart& start) const override {
    const Path& path = start.path;
    const double radial = start.inward_rate / start.u * cells_in_unit(model_.grid.step[0]);
    const double polar_step = kPi * model_.grid.step[1] * (1 + std::min(model_.grid.hslope, 1.0)) / 2;
    const double angular = (path.turn_rate + abs(path.spin * path.energy)) *
                           cells_in_unit(std::min(polar_step, model_.grid.step[2]));
    return sqrt(square(radial) + square(angular));
  }

  void sample(const Path& path, const PathStep& step, NodePanel& nodes, PlasmaCells& plasma) const override {
    with_isa(isa_, [&]<Isa kIsa>() { sample_simulation<kIsa>(model_, path, step, nodes, plasma); });
  }

 private:
  /// Returns the cells of a ray in a unit of ln r or in a radian, for this spacing of the grid. Within one
  /// spacing of a coarse grid, the emission can change by a large factor.
  static double cells_in_unit(double spacing) { return 15 + 0.5 / spacing; }

  std::shared_ptr<const LoadedDump> dump_;
  SimulationModel model_;
  std::unique_ptr<Electrons> electrons_;
  double outer_radius_, sampling_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<PolarizedMedium> simulation_medium(const Simulation& simulation, double sampling,
                                                   const EmitterSetting& setting) {
  return std::make_unique<SimulationMedium>(simulation, sampling, setting);
}

}  // namespace geodesic::internal
