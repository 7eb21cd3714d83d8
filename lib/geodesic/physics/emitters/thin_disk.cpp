#include "geodesic/physics/emitters/thin_disk.h"

#include <fmt/core.h>

#include <utility>

#include "geodesic/physics/emitters/orbiting_gas.h"
#include "geodesic/physics/emitters/plunging_gas.h"
#include "geodesic/physics/emitters/shading.h"

namespace geodesic::internal {
namespace {

/// Shades hits with the flux of Page and Thorne (1974), which holds from the ISCO outwards, plus that of any
/// hot spots. The observed flux is g⁴ times the emitted flux, for the frequency shift g (Luminet 1979).
class PageThorneSurface final : public Surface {
 public:
  PageThorneSurface(std::vector<HotSpot> spots, const EmitterSetting& setting)
      : emission_(setting.spin), spots_(std::move(spots)), clock_(setting.clock), isa_(setting.isa) {}

  RayOutputs needs(RayOutputs wanted) const override {
    if (spots_.empty()) return wanted;
    return {true, wanted.delay || clock_.travel_time, wanted.sky_direction, wanted.inward_rate};
  }

  void shade(TracedBatch& batch) const override {
    with_isa(isa_, [&]<Isa kIsa>() { shade_hits<kIsa>(emission_, batch); });
    Hits& hits = batch.hits;
    for (std::size_t row = 0; !spots_.empty() && row < hits.count; ++row) {
      hits.flux[row] +=
          square(square(hits.shift[row])) * hot_spot_flux(spots_, emission_.spin(), clock_, hits.radius[row],
                                                          hits.azimuth[row], clock_.lag_of(hits.delay[row]));
    }
  }

 private:
  PageThorne emission_;
  std::vector<HotSpot> spots_;
  Clock clock_;
  Isa isa_;
};

/// Adds falling gas inside the ISCO to a surface. It has a frequency shift, but emits no flux, since no
/// torque acts on it (Page and Thorne 1974).
class PlungingSurface final : public Surface {
 public:
  PlungingSurface(std::unique_ptr<Surface> orbiting, double spin)
      : orbiting_(std::move(orbiting)), gas_(spin) {}

  RayOutputs needs(RayOutputs wanted) const override {
    wanted.inward_rate = true;
    return orbiting_->needs(wanted);
  }

  void shade(TracedBatch& batch) const override {
    Hits& hits = batch.hits;
    Hits::Column radii;
    // The other surface takes no radius inside the ISCO.
    for (std::size_t row = 0; row < hits.count; ++row)
      radii[row] = std::exchange(hits.radius[row], std::max(hits.radius[row], gas_.isco()));
    orbiting_->shade(batch);
    for (std::size_t row = 0; row < hits.count; ++row) {
      if (radii[row] >= gas_.isco()) continue;
      const std::size_t ray = hits.ray[row];
      hits.radius[row] = radii[row];
      hits.flux[row] = 0;
      hits.shift[row] = gas_.frequency_shift(
          radii[row], {batch.ends.energy[ray], batch.ends.angular_momentum[ray], hits.inward_rate[row]});
    }
  }

 private:
  std::unique_ptr<Surface> orbiting_;
  PlungingGas gas_;
};

/// Falling gas ends this far outside the horizon, in M, where its azimuth and its delay are still finite.
constexpr double kGapToHorizon = 1e-3;

}  // namespace

FieldTable ThinDisk::fields() {
  FieldTable shape = {
      field(
          "inner_radius", inner_radius,
          {.unit = "M",
           .range = {1, 1e6},
           .words = {"isco"},
           .help = "The inner edge. A radius beyond the innermost stable circular orbit (ISCO) cuts the disk "
                   "without changing the flux of the rest, and one inside it needs `plunging`."}),
      field("outer_radius", outer_radius,
            {.unit = "M", .range = {1, 1e6}, .help = "The outer edge, beyond the inner one."}),
      field("plunging", plunging,
            {.help = "Allows an inner edge inside the ISCO. The gas there falls with the ISCO's energy and "
                     "angular momentum, and its flux is 0."}),
      field("see_through", see_through,
            {.help =
                 "Lets rays pass through the disk, so that the images behind it add up (16 hits at most)."}),
      order_gains_field(order_gains)};
  return joined(
      std::move(shape),
      first_used_in(RenderStep::shading,
                    joined(joined(surface_layer.fields(), {hot_spots_field(hot_spots)}), look.fields())));
}

bool ThinDisk::has_plunging_gas(double spin) const {
  return plunging && inner_radius && *inner_radius < isco_radius(spin);
}

std::optional<Conflict> ThinDisk::conflict(double spin) const {
  const bool is_falling = has_plunging_gas(spin);
  if (is_falling && inner_radius < horizon_radius(spin)) {
    return Conflict{"inner_radius", fmt::format("{} is inside the horizon, which is at {:.10g}",
                                                inner_radius.value_or(0), horizon_radius(spin))};
  }
  return orbit_conflict(is_falling ? std::nullopt : inner_radius, outer_radius, hot_spots, spin,
                        R"(where gas cannot circle; use "isco" or more, or set disk.plunging to true)");
}

std::unique_ptr<Surface> ThinDisk::surface(const EmitterSetting& setting) const {
  auto orbiting = std::make_unique<PageThorneSurface>(hot_spots, setting);
  if (!has_plunging_gas(setting.spin)) return orbiting;
  return std::make_unique<PlungingSurface>(std::move(orbiting), setting.spin);
}

Annulus ThinDisk::annulus(double spin) const {
  const double inner = has_plunging_gas(spin)
                           ? std::max(inner_radius.value_or(0), horizon_radius(spin) + kGapToHorizon)
                           : inner_edge(inner_radius, spin);
  return {inner, outer_radius, !see_through};
}

std::vector<std::string> ThinDisk::color_keys() const {
  std::vector<std::string> keys;
  DiskLook scratch;
  for (const Field& field : scratch.fields()) keys.push_back(field.key);
  return keys;
}

GEODESIC_DEFINE_KIND(ThinDisk)

}  // namespace geodesic::internal
