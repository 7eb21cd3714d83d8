#include "geodesic/render/overlay/overlay_settings.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"

namespace geodesic::internal {

FieldTable OverlaySettings::fields() {
  FieldTable table = {
      field("star_brightness", star_brightness,
            {.range = {0, 1e9}, .help = "The luminance at the centre of a star's disc."}),
      field("debris_brightness", debris_brightness,
            {.range = {0, 1e9}, .help = "Multiplies the light of debris."}),
      field("trails", trails,
            {.range = {0, 1e24}, .help = "How far into the past each body's trail reaches."}),
      field("paths", paths,
            {.range = {0, 1e24}, .help = "How far into the future each body's dashed path reaches."}),
      field(
          "axes", axes,
          {.range = {0, 1e18}, .help = "The length of the red, green and blue arrows that mark x, y and z."}),
      field("line_width", line_width,
            {.unit = "frame heights", .range = {1e-5, 0.1}, .help = "The width of trails, paths and axes."})};
  return with_unused_keys(
      std::move(table),
      {{trails == 0 && paths == 0 && axes == 0, "there are no trails, paths or axes", {"line_width"}}});
}

FieldTable TendexSettings::fields() {
  FieldTable table = {
      choice_field("draw", draw, {{Draw::none, "none"}, {Draw::ribbons, "ribbons"}, {Draw::lines, "lines"}},
                   {.help = "What to draw: a ribbon for each eigenvector at each sample point, or field "
                            "lines through the points."}),
      choice_field("layout", layout,
                   {{Layout::planes, "planes"},
                    {Layout::grid, "grid"},
                    {Layout::xy, "xy"},
                    {Layout::xz, "xz"},
                    {Layout::yz, "yz"}},
                   {.help = "Where the sample points lie: on three planes, on a grid that fills a ball, or "
                            "on one plane."}),
      field("extent", extent,
            {.range = {1e-15, 1e18},
             .words = {"auto"},
             .help = "The radius of the sampled region about the centre of mass. `auto` is 30 times the "
                     "total mass."}),
      field("count", count, {.range = {2, 64}, .help = "The number of sample points across the region."}),
      choice_field("parts", parts,
                   {{Parts::both, "both"}, {Parts::static_only, "static"}, {Parts::wave_only, "wave"}},
                   {.help = "Which parts of the tidal tensor are shown."}),
      field("full_scale", full_scale,
            {.range = {1e-100, 1e100},
             .words = {"auto"},
             .help = "The eigenvalue at which width and opacity are greatest; below it they follow its "
                     "square root. `auto` is 30 times the mass divided by the cube of `extent`."}),
      field("width", width,
            {.unit = "frame heights",
             .range = {1e-5, 0.1},
             .help = "The width of a line or ribbon at `full_scale`."}),
      field("opacity", opacity,
            {.range = {0, 1}, .help = "The opacity of a line or ribbon at `full_scale`."})};
  return with_unused_keys(std::move(table),
                          {{draw == Draw::none,
                            "tendex.draw is none",
                            {"layout", "extent", "count", "parts", "full_scale", "width", "opacity"}}});
}

}  // namespace geodesic::internal
