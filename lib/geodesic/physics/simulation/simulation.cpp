#include "geodesic/physics/simulation/simulation.h"

#include "geodesic/base/core/unused_keys.h"
#include "geodesic/physics/simulation/simulation_medium.h"

namespace geodesic::internal {

FieldTable Simulation::series_fields() {
  FieldTable table = {
      text_field("file", series.file,
                 {.help = "The dump, relative to the scene's file. With #### or %04d for a number, it names "
                          "a series, of which a film shows one in each frame.",
                  .names_file = true}),
      field("first_dump", series.first,
            {.range = {0, 2e9},
             .words = {"auto"},
             .help = "The number of a series' first dump. `auto` is the lowest in the folder."}),
      field("last_dump", series.last,
            {.range = {0, 2e9},
             .words = {"auto"},
             .help = "The highest number that a series may reach. `auto` is the highest in the folder."}),
      field("dump_step", series.step,
            {.range = {1, 1e6}, .help = "Takes only every so many of a series' dumps."})};
  return with_unused_keys(std::move(table), {{!series.is_numbered,
                                              "disk.file has no place for a number",
                                              {"first_dump", "last_dump", "dump_step"}}});
}

FieldTable Simulation::gas_fields() {
  FieldTable table = {
      field("mass_unit", unit.given,
            {.unit = "grams",
             .range = {1, 1e45},
             .words = {"auto"},
             .replaces = {"total_flux"},
             .help = "Scales the dump's density to mass_unit/(GM/c²)³. Give either this or `total_flux`."}),
      field("total_flux", unit.total_flux,
            {.unit = "Jy",
             .range = {1e-15, 1e12},
             .words = {"none"},
             .replaces = {"mass_unit"},
             .help = "The flux of all image orders at units.frequency, for which `mass_unit` is solved. A "
                     "film keeps the unit of "
                     "its first frame."}),
      field("r_low", heating.r_low,
            {.range = {1e-3, 1e6},
             .help = "The ions' temperature over the electrons', where the magnetic pressure dominates."}),
      field("r_high", heating.r_high,
            {.range = {1e-3, 1e6}, .help = "The same ratio where the gas pressure dominates."}),
      field("beta_crit", heating.beta_crit,
            {.range = {1e-6, 1e6},
             .help = "The ratio of gas to magnetic pressure that is halfway between the two."}),
      field("sigma_cut", sigma_cut,
            {.range = {1e-6, 1e30},
             .help =
                 "Gas whose magnetisation b²/ρ is greater is left out, because simulations add mass there."}),
      field("outer_radius", outer_radius,
            {.unit = "M",
             .range = {3, 1e6},
             .words = {"auto"},
             .help = "Gas beyond this radius is left out. `auto` is the dump's own edge."}),
      field("reverse_field", reverse_field,
            {.help = "Reverses the magnetic field, which the equations of the gas leave open."})};
  return with_unused_keys(std::move(table),
                          {{heating.r_low == heating.r_high, "r_low equals r_high", {"beta_crit"}}});
}

FieldTable Simulation::fields() {
  return with_light_fields(joined(series_fields(), gas_fields()), {"r_low", "r_high", "beta_crit"});
}

DiskInfo Simulation::info() const {
  DiskInfo result = shared_info();
  result.changes_with_time = series.is_numbered;
  if (series.current)
    result.bytes = Dump::kBytesPerCell * static_cast<double>(series.current->header().grid.cell_count());
  return result;
}

std::optional<Conflict> Simulation::conflict(double /*spin*/) const {
  if (unit.given && unit.total_flux)
    return Conflict{"total_flux", "it takes the place of mass_unit, so give only one of the two"};
  if (!unit.given && !unit.total_flux)
    return Conflict{
        "mass_unit",
        "a simulation has no scale of its own; give this in grams, or disk.total_flux in janskys"};
  return electrons.conflict();
}

std::unique_ptr<PolarizedMedium> Simulation::polarized_medium(const EmitterSetting& setting) const {
  assert(series.current != nullptr);
  return simulation_medium(*this, sampling_, setting);
}

GEODESIC_DEFINE_KIND(Simulation)

}  // namespace geodesic::internal
