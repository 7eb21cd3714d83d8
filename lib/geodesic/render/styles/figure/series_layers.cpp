#include "geodesic/render/styles/figure/series_layers.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {
namespace {

// The year is the Julian one.
constexpr std::array<TimeUnit, 8> kTimeUnits = {{{"M", TimeUnit::Kind::mass},
                                                 {"ms", TimeUnit::Kind::physical, 1e-3},
                                                 {"s", TimeUnit::Kind::physical, 1},
                                                 {"min", TimeUnit::Kind::physical, 60},
                                                 {"h", TimeUnit::Kind::physical, 3600},
                                                 {"d", TimeUnit::Kind::physical, 86400},
                                                 {"yr", TimeUnit::Kind::physical, 365.25 * 86400},
                                                 {"mjd", TimeUnit::Kind::date}}};

}  // namespace

std::span<const TimeUnit> time_units() { return kTimeUnits; }

std::vector<double> SeriesLayer::times(const World& world, int count) const {
  const double span = duration ? *duration
                               : orbits * 2 * kPi /
                                     orbit_angular_velocity(world.black_hole.spin,
                                                            sqrt(world.disk->first_spot_radius().value()));
  std::vector<double> all(static_cast<std::size_t>(count) + 1);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = start + span * static_cast<double>(i) / count;
  return all;
}

FieldTable SeriesLayer::with_series_fields(const FieldTable& own) {
  FieldTable table = {
      field("start", start,
            {.unit = "M",
             .range = {-1e7, 1e7},
             .help = "The first time shown. A series of dumps has its own times."}),
      field("orbits", orbits,
            {.range = {0.01, 1000}, .help = "The time shown, in orbits of the first hot spot."}),
      field("duration", duration,
            {.unit = "M",
             .range = {1e-3, 1e7},
             .words = {"auto"},
             .help = "The time shown, in place of orbits."}),
      table_field("time_unit", time_unit, kTimeUnits,
                  {.help = "The unit in which times are shown. All but M need units.mass, and mjd counts "
                           "from units.mjd."}),
      field("steps", steps,
            {.range = {2, 10000},
             .help = "The number of time steps between the pictures that are traced to measure the light."}),
      resolution_field(resolution)};
  return with_unused_keys(with_line_fields(joined(std::move(table), own)),
                          {{duration.has_value(), "duration overrides it", {"orbits"}}});
}

LayerRequirements SeriesLayer::series_requirements() const {
  return {.mass = time_unit->kind != TimeUnit::Kind::mass, .period = !duration};
}

bool LightCurveLayer::is_in_janskys(const DiskInfo& disk) const {
  return flux_unit == FluxUnit::automatic ? disk.radiometry == Radiometry::specific_intensity
                                          : flux_unit == FluxUnit::jansky;
}

FieldTable LightCurveLayer::fields() {
  FieldTable table = with_series_fields(
      {choice_field("flux_unit", flux_unit,
                    {{FluxUnit::automatic, "auto"}, {FluxUnit::peak_flux, "F_max"}, {FluxUnit::jansky, "Jy"}},
                    {.help = "F_max plots the bolometric flux of a thin disk's hot spots, and Jy all the "
                             "light at units.frequency. auto is F_max for a thin disk."}),
       field("stokes", stokes,
             {.words = {"I", "Q", "U", "V", "P"}, .help = "The curves to draw in janskys. P is √(Q² + U²)."}),
       field("samples", samples,
             {.range = {4, 1e5}, .help = "The number of time steps of a curve in F_max."}),
       field("max_order", max_order,
             {.range = {0, 3}, .help = "The highest image order of a curve in F_max."}),
       field("by_order", by_order, {.help = "Also draws each order of a curve in F_max alone."})});
  return with_unused_keys(
      std::move(table),
      {{flux_unit == FluxUnit::jansky, "flux_unit is Jy", {"samples", "max_order", "by_order"}},
       {flux_unit == FluxUnit::peak_flux, "flux_unit is F_max", {"stokes", "steps", "resolution"}}});
}

LayerRequirements LightCurveLayer::requirements(const DiskInfo& disk) const {
  LayerRequirements needs = series_requirements();
  needs.janskys = is_in_janskys(disk);
  needs.disk = needs.hot_spots = !needs.janskys;
  needs.polarized_light = needs.janskys && std::ranges::count(stokes, "I") < std::ssize(stokes);
  return needs;
}

std::string LightCurveLayer::axis_units(const DiskInfo& disk) const {
  return std::string(is_in_janskys(disk) ? "Jy against " : "F_max against ") + time_unit->name;
}

FieldTable TimedPathLayer::with_path_fields(const FieldTable& own) {
  FieldTable table = with_series_fields(joined(
      own, {field("marks", marks,
                  {.range = {0, 100}, .help = "About how many round times are marked along the path."}),
            field("labels", labels, {.help = "Writes its time beside each mark."}),
            colormap_field(colormap, true, "Colours the marks by their times, and adds a colour bar.")}));
  return with_unused_keys(std::move(table),
                          {{marks == 0, "marks is 0", {"labels", "colormap", "time_unit"}}});
}

FieldTable StokesLoopLayer::fields() {
  return with_path_fields(
      {field("normalized", normalized, {.help = "Plots Q/I and U/I, in place of janskys."})});
}

LayerRequirements StokesLoopLayer::requirements(const DiskInfo& /*disk*/) const {
  LayerRequirements needs = series_requirements();
  needs.janskys = needs.polarized_light = true;
  return needs;
}

}  // namespace geodesic::internal
