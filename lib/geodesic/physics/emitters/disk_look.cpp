#include "geodesic/physics/emitters/disk_look.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"

namespace geodesic::internal {

FieldTable DiskLook::chequer_fields() {
  return {choice_field("pattern", pattern, {{Pattern::gas, "gas"}, {Pattern::chequer, "chequer"}},
                       {.help = "What the disk looks like: glowing gas, or a chequer whose colours tell its "
                                "faces, its halves and its image orders apart."}),
          field("chequer_size", chequer_size,
                {.unit = "M", .range = {1e-3, 1e6}, .help = "The radial width of a square."}),
          field("chequer_sectors", chequer_sectors,
                {.range = {2, 3600},
                 .help = "The number of squares around the disk. An odd number is rounded up."})};
}

FieldTable DiskLook::fields() {
  FieldTable table = {
      field("temperature", temperature,
            {.unit = "K",
             .range = {1000, 1e8},
             .help = "The temperature of the hottest gas. This and the keys below are for the color style."}),
      choice_field("temperature_law", temperature_law,
                   {{TemperatureLaw::page_thorne, "page_thorne"},
                    {TemperatureLaw::power, "power"},
                    {TemperatureLaw::uniform, "uniform"}},
                   {.help = "How the temperature depends on the radius. With power, it falls as r^−0.75 from "
                            "the inner edge."}),
      field("brightness", brightness,
            {.range = {0, 1e12}, .help = "The luminance of the hottest gas, before any frequency shift."}),
      colors_field(colors,
                   "A ramp from the inner edge (0) to the outer (1) that gives the gas's colour, in place of "
                   "a blackbody's. The temperature still sets the brightness."),
      field(
          "opacity", opacity,
          {.range = {0, 1}, .help = "Scales the disk's light, and how much it hides of what is behind it."}),
      field("fade", fade,
            {.range = {0, 1}, .help = "The outer fraction of the disk's width over which it fades out."}),
      field("streaks", streaks,
            {.range = {0, 4},
             .help = "The contrast of the streaks, which vary the disk's temperature and its fading."}),
      field("streak_scale", streak_scale,
            {.unit = "per radian",
             .range = {0.1, 100},
             .help = "The frequency of the streaks around the disk."}),
      field("shear", shear,
            {.unit = "M",
             .range = {-1e5, 1e5},
             .help = "The time for which the orbits have sheared the streaks into spirals."}),
      field("seed", seed, {.range = {0, 2147483647}, .help = "The random seed of the streaks."}),
      texture.file_field("texture",
                         "A picture that multiplies the disk's colour and opacity. It spans the disk as seen "
                         "from above, with φ = 0 at the right.",
                         "texture_hash"),
      texture.hash_field("texture_hash")};
  return with_unused_keys(
      joined(std::move(table), chequer_fields()),
      {{!is_chequered(), "disk.pattern is not chequer", {"chequer_size", "chequer_sectors"}},
       {streaks == 0, "disk.streaks is 0", {"streak_scale", "shear", "seed"}}});
}

}  // namespace geodesic::internal
