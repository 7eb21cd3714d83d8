#include "geodesic/physics/emitters/thin_disk.h"

#include "geodesic/physics/emitters/orbiting_gas.h"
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
    return {true, wanted.delay || clock_.travel_time, wanted.sky_direction};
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

}  // namespace

FieldTable ThinDisk::fields() {
  FieldTable shape = {
      field("inner_radius", inner_radius,
            {.unit = "M",
             .range = {1, 1e6},
             .words = {"isco"},
             .help = "The inner edge, at or beyond the innermost stable circular orbit (ISCO). A larger "
                     "radius cuts the disk without changing the flux of the rest."}),
      field("outer_radius", outer_radius,
            {.unit = "M", .range = {1, 1e6}, .help = "The outer edge, beyond the inner one."}),
      field("see_through", see_through,
            {.help =
                 "Lets rays pass through the disk, so that the images behind it add up (16 hits at most)."}),
      list_field("order_gains", order_gains, OrderGains::kCount,
                 {.range = {0, 1e9},
                  .help = "Brightness of image orders 0, 1, …; the last entry holds for all higher orders. "
                          "[0, 1, 0] shows the secondary image alone."})};
  return joined(std::move(shape),
                first_used_in(RenderStep::shading, joined({hot_spots_field(hot_spots)}, look.fields())));
}

std::optional<Conflict> ThinDisk::conflict(double spin) const {
  return orbit_conflict(inner_radius, outer_radius, hot_spots, spin,
                        R"(where a thin disk's flux is undefined; use "isco" or more)");
}

std::unique_ptr<Surface> ThinDisk::surface(const EmitterSetting& setting) const {
  return std::make_unique<PageThorneSurface>(hot_spots, setting);
}

Annulus ThinDisk::annulus(double spin) const {
  return {inner_edge(inner_radius, spin), outer_radius, !see_through};
}

std::vector<std::string> ThinDisk::color_keys() const {
  std::vector<std::string> keys;
  DiskLook scratch;
  for (const Field& field : scratch.fields()) keys.push_back(field.key);
  return keys;
}

GEODESIC_DEFINE_KIND(ThinDisk)

}  // namespace geodesic::internal
