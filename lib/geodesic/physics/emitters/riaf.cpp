#include "geodesic/physics/emitters/riaf.h"

#include <fmt/core.h>

#include "geodesic/base/core/section.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/physics/emitters/riaf_medium.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {

FieldTable PlasmaSpot::fields() {
  FieldTable table = {
      field("radius", radius,
            {.unit = "M",
             .range = {1, 1e4},
             .help = "The radius of the spot's orbit, from the ISCO to `outer_radius`."}),
      angle_field("azimuth", azimuth, "The spot's angle φ when the clock reads 0."),
      field("size", size,
            {.unit = "M",
             .range = {0.01, 1e3},
             .help = "The standard deviation of the spot's Gaussian profile."}),
      field("density", density,
            {.unit = "per cm³",
             .range = {0, 1e20},
             .help = "The density of electrons that the spot adds at its centre."}),
      field("temperature", temperature,
            {.unit = "K", .range = {1e7, 1e14}, .help = "The temperature of those electrons."}),
      field("lifetime", lifetime,
            {.unit = "M",
             .range = {1e-3, 1e9},
             .words = {"endless"},
             .help = "Makes the spot a flare, whose density is a Gaussian of this width in time."}),
      field("peak_time", peak_time,
            {.unit = "M", .range = {-1e7, 1e7}, .help = "The time at which a flare is densest."})};
  return with_unused_keys(std::move(table), {{!lifetime, "the spot has no lifetime", {"peak_time"}}});
}

FieldTable Riaf::flow_fields() {
  Field direction = list_field(
      "field", field_weights, 3,
      {.range = {-1e6, 1e6}, .help = "Weights of the magnetic field's radial, vertical and toroidal parts."});
  direction.min_items = 3;
  return {
      field("density", density,
            {.unit = "per cm³",
             .range = {0, 1e20},
             .help = "n₀ in the electrons' density n = n₀·(r/M)^density_index·exp(−½(cot θ/scale_height)²). "
                     "With 0, only the hot spots are left."}),
      field("density_index", density_index,
            {.range = {-5, 1}, .help = "The power of the radius in the density."}),
      field("temperature", temperature,
            {.unit = "K",
             .range = {1e7, 1e14},
             .help = "T₀ in the electrons' temperature T = T₀·(r/M)^temperature_index."}),
      field("temperature_index", temperature_index,
            {.range = {-3, 1}, .help = "The power of the radius in the temperature."}),
      field("scale_height", scale_height,
            {.range = {0.005, 10}, .help = "The flow's thickness, as height over distance from the axis."}),
      field("beta", beta,
            {.range = {1e-4, 1e6}, .help = "β in the strength of the field, B²/8π = n·m_p·c²/(6β·r/M)."}),
      direction,
      field("outer_radius", outer_radius,
            {.unit = "M", .range = {3, 1e4}, .help = "The radius at which the gas ends."}),
      items_field("hot_spots", hot_spots, "plasma_spot",
                  "A cloud of hot electrons that circles in a `riaf` and keeps its shape.",
                  RiafModel::kMaxSpots,
                  {.help = "Clouds that orbit in the flow and add to its density, and so to its field."})};
}

FieldTable Riaf::fields() {
  const UnusedKeys without_flow = {density == 0,
                                   "disk.density is 0",
                                   {"density_index", "temperature", "temperature_index", "scale_height"}};
  return with_light_fields(with_unused_keys(flow_fields(), {without_flow}),
                           {"temperature", "temperature_index"});
}

DiskInfo Riaf::info() const {
  DiskInfo result = shared_info();
  result.changes_with_time = !hot_spots.empty();
  return result;
}

std::optional<Conflict> Riaf::conflict(double spin) const {
  if (std::ranges::all_of(field_weights, [](double weight) { return abs(weight) < 1e-30; }))
    return Conflict{"field", "all three weights are 0, which gives the field no direction"};
  const double isco = isco_radius(spin);
  for (std::size_t i = 0; i < hot_spots.size(); ++i) {
    if (hot_spots[i].radius >= isco * (1 - 1e-9) && hot_spots[i].radius <= outer_radius) continue;
    return Conflict{fmt::format("hot_spots.{}.radius", i),
                    fmt::format("{} is not where gas circles, which is from the ISCO, {:.10g}, to {}",
                                hot_spots[i].radius, isco, outer_radius)};
  }
  return electrons.conflict();
}

std::unique_ptr<PolarizedMedium> Riaf::polarized_medium(const EmitterSetting& setting) const {
  return riaf_medium(*this, sampling_, setting);
}

GEODESIC_DEFINE_KIND(Riaf)

}  // namespace geodesic::internal
