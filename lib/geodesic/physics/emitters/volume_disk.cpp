#include "geodesic/physics/emitters/volume_disk.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/physics/emitters/orbiting_gas.h"
#include "geodesic/physics/emitters/turbulence.h"

namespace geodesic::internal {

FieldTable VolumeDisk::fields() {
  FieldTable shape = {
      field("inner_radius", inner_radius,
            {.unit = "M",
             .range = {1, 1e6},
             .words = {"isco"},
             .help = "The inner edge, at or beyond the innermost stable circular orbit (ISCO)."}),
      field("outer_radius", outer_radius,
            {.unit = "M", .range = {1, 1e6}, .help = "The outer edge, beyond the inner one."}),
      field("thickness", thickness,
            {.unit = "M",
             .range = {0.002, 1e5},
             .help = "The greatest scale height h. The density falls with height as exp(−3.2 (z/h)²)."})};
  return joined(std::move(shape),
                first_used_in(RenderStep::shading, joined(light_fields(), {order_gains_field(order_gains)})));
}

namespace {

FieldTable density_fields(VolumeDisk& disk) {
  return {
      field("taper", disk.taper,
            {.range = {0, 1}, .help = "How much the disk thins and fades towards its edges."}),
      field(
          "optical_depth", disk.optical_depth,
          {.range = {0, 1e4}, .help = "The optical depth vertically through the disk, without turbulence."}),
      field("turbulence", disk.turbulence,
            {.range = {0, 2}, .help = "The contrast of the gas's lanes and filaments."}),
      field("corrugation", disk.corrugation,
            {.range = {0, 2}, .help = "How far the disk's midplane ripples, in scale heights."}),
      field("detail", disk.detail,
            {.range = {0, 2},
             .help = "The contrast of the clumps, filaments and dust that appear as the camera comes close. "
                     "Where they show, rays take several times as long."}),
      field("detail_size", disk.detail_size,
            {.unit = "M",
             .range = {1e-3, 1e5},
             .words = {"auto"},
             .help = "The size of the largest such clumps. `auto` is 0.7 times the thickness."})};
}

}  // namespace

FieldTable VolumeDisk::light_fields() {
  const FieldTable table = {
      field("emission_index", emission_index,
            {.range = {-10, 10}, .help = "The emission is proportional to this power of the radius."}),
      field("brightness", brightness,
            {.range = {0, 1e12},
             .help = "The brightness of opaque gas at the inner edge, before any frequency shift."}),
      choice_field(
          "palette", palette,
          {{Palette::gargantua, "gargantua"},
           {Palette::ember, "ember"},
           {Palette::polar, "polar"},
           {Palette::blackbody, "blackbody"}},
          {.help = "The gas's colour: salmon, orange, blue, or that of a black body at its temperature."}),
      colors_field(colors,
                   "A ramp from the inner edge (0) to the outer (1) that gives the gas's colour, in place of "
                   "the palette."),
      field("temperature", temperature,
            {.unit = "K",
             .range = {1000, 1e8},
             .help =
                 "The temperature of the hottest gas. It also decides how frequency shifts tint a palette."}),
      choice_field(
          "temperature_law", temperature_law,
          {{TemperatureLaw::uniform, "uniform"}, {TemperatureLaw::page_thorne, "page_thorne"}},
          {.help =
               "How the temperature depends on the radius. Its effect multiplies that of `emission_index`."}),
      field("particles", particles,
            {.range = {0, 2e5},
             .help = "The number of glowing particles on eccentric orbits, in and around the gas."}),
      field("particle_brightness", particle_brightness,
            {.range = {0, 1e6}, .help = "Scales the light of the particles."}),
      field("time", time,
            {.unit = "M",
             .range = {-1e7, 1e7},
             .help = "An offset to the clock, for the gas and the particles."}),
      field("seed", seed,
            {.range = {0, 2147483647}, .help = "The random seed of the turbulence and the particles."}),
      hot_spots_field(hot_spots)};
  const bool is_smooth = turbulence == 0 && corrugation == 0 && detail == 0 && particles == 0;
  const std::string smooth = "the gas has no turbulence, corrugation, detail or particles";
  return with_unused_keys(joined(density_fields(*this), table),
                          {{particles == 0, "disk.particles is 0", {"particle_brightness"}},
                           {detail == 0, "disk.detail is 0", {"detail_size"}},
                           {!colors.empty(), "disk.colors overrides it", {"palette"}},
                           {is_smooth, smooth, {"seed"}},
                           {is_smooth && hot_spots.empty(), smooth, {"time"}}});
}

std::optional<Conflict> VolumeDisk::conflict(double spin) const {
  return orbit_conflict(inner_radius, outer_radius, hot_spots, spin, "where gas cannot circle");
}

std::unique_ptr<Medium> VolumeDisk::medium(const EmitterSetting& setting) const {
  return turbulent_gas(*this, setting);
}

Annulus VolumeDisk::midplane(double spin) const {
  return {inner_edge(inner_radius, spin), outer_radius, false};
}

Annulus VolumeDisk::outline(double spin) const {
  return {inner_edge(inner_radius.value_or(0) - thickness, spin), outer_radius + thickness, false};
}

Rgb VolumeDisk::palette_gain() const {
  const Rgb plain = brightness / thermal_luminance(temperature) * kWhiteLight;
  if (palette == Palette::blackbody || !colors.empty()) return plain;
  const Rgb color = palette == Palette::ember   ? Rgb{1, 0.33, 0.095}
                    : palette == Palette::polar ? Rgb{0.28, 0.64, 1}
                                                : Rgb{1, 0.48, 0.40};
  return plain * color / (thermal_color(temperature) + 1e-3 * kWhiteLight);
}

GEODESIC_DEFINE_KIND(VolumeDisk)

}  // namespace geodesic::internal
