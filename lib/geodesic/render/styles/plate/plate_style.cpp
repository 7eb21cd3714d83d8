#include "geodesic/render/styles/plate/plate_style.h"

#include <fmt/core.h>

#include <algorithm>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/sampling/grey_picture.h"
#include "geodesic/render/styles/halftone/halftone.h"
#include "geodesic/render/styles/plate/moving_dots.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

Srgb PlateStyle::ink_color() const { return parse_hex_color(ink == kFromTheme ? theme->ink : ink).value(); }

std::optional<Srgb> PlateStyle::ground_color() const {
  return parse_hex_color(ground == kFromTheme ? theme->ground : ground);
}

double PlateStyle::rim_factor(const Annulus& disk, double radius) const {
  if (rim_fade == 0) return 1;
  return smooth_step(0, rim_fade, (disk.outer_radius - radius) / (disk.outer_radius - disk.inner_radius));
}

FieldTable PlateStyle::paper_and_color_fields() {
  return {field("paper_spacing", paper_spacing,
                {.unit = "plate units",
                 .range = {0.05, 61},
                 .help = "The distance between the dots of the graph paper."}),
          field("paper_strength", paper_strength,
                {.range = {0, 1}, .help = "The opacity of the graph paper; 0 leaves it out."}),
          table_field("theme", theme, kThemes,
                      {.replaces = {"ink", "ground"},
                       .help = "A preset for ink and ground; cream is dark ink on cream paper."}),
          color_field("ink", ink, {.words = {kFromTheme}, .help = "The colour of the dots."}),
          color_field("ground", ground,
                      {.words = {kFromTheme, "transparent"}, .help = "The colour behind the dots."})};
}

FieldTable PlateStyle::fields() {
  FieldTable table = {
      field("density", density,
            {.unit = "dots per plate unit²",
             .range = kDensities,
             .help = "The density of dots in the brightest parts, where the flux saturates."}),
      field("saturation", saturation,
            {.unit = "F_max",
             .range = {1e-12, 1e12},
             .help = "The flux that gets the full density of dots. Fainter parts get proportionally fewer."}),
      field(
          "dot_size", dot_size,
          {.range = {0.1, 5}, .help = "A dot's diameter over the spacing of the densest dots, 1/√density."}),
      field("max_order", max_order, {.range = {0, 8}, .help = "The highest image order that is drawn."}),
      field("arc_boost", arc_boost,
            {.help = "Draws a thin image, such as the secondary arc, unbroken and at least one dot wide."}),
      choice_field("arc_style", arc_style, {{ArcStyle::stroke, "stroke"}, {ArcStyle::dots, "dots"}},
                   {.help = "How such an image shows its brightness. A stroke fades. Dots keep their full "
                            "strength, run together where it is bright and part where it is faint."}),
      field("rim_fade", rim_fade,
            {.range = {0, 1},
             .help = "The outer fraction of the disk's width over which the dots thin out to none."}),
      field(
          "doppler_fade", doppler_fade,
          {.help = "An artistic effect: dots of receding gas fade to the opacity δ², with δ = 1/(1 − Ωλ)."}),
      field("seed", seed, {.range = {0, 1e9}, .help = "Picks another arrangement of the dots."}),
      field("parcels", parcels,
            {.range = {0, 1e8},
             .help = "The number of gas parcels that dots follow in a film. 0 stipples each frame afresh."}),
      field("even_parcels", even_parcels,
            {.help = "Keeps a film's dots evenly spaced, by leaving out parcels that come too close to "
                     "others. More parcels give more even dots."})};
  return joined(std::move(table), paper_and_color_fields());
}

// The time to place the dots follows their number, and not that of the pixels.
void PlateStyle::simplify_for_draft(int longer_side) {
  constexpr double kLeastSpacingInPixels = 1;
  density =
      std::clamp(square(longer_side / (kUnitsPerFrame * kLeastSpacingInPixels)), kDensities.min, density);
  parcels = 0;
}

std::optional<Conflict> PlateStyle::conflict(const SceneSettings& scene) const {
  if (scene.world.disk->info().has_medium)
    return Conflict{"disk.type", "a plate needs a thin disk; set style.type to color or flux"};
  const PrintSettings& print = scene.print;
  if (scene.has_halftone() || !print.nib || print.dots ||
      density_for_nib(*this, print, scene.frame()) <= kDensities.max)
    return std::nullopt;
  return print.conflict_of_size("print.nib", fmt::format("{} mm is too fine", *print.nib), scene.frame());
}

MemoryUse PlateStyle::memory_use(const SceneSettings& scene) const {
  // A candidate place takes 8 bytes and a dot 200. About a tenth of the places get a dot.
  const double places = density * square(kUnitsPerFrame) / 2;
  // With even_parcels a dot has up to five candidates, of about 170 bytes each.
  const double candidates =
      even_parcels && follows_clock(scene) ? std::min<double>(parcels, 0.5 * places) : 0;
  return {theme != kThemes.data() || scene.has_halftone() ? 3.0 : 1.0,
          places * (8 + 0.1 * 200) + 170 * candidates};
}

bool PlateStyle::follows_clock(const SceneSettings& scene) const {
  return !scene.has_halftone() && has_parcels(*this, scene.world);
}

std::vector<UnusedKeys> PlateStyle::unused_keys(const SceneSettings& scene) const {
  return {
      {scene.has_halftone(),
       "the halftone replaces the plate's dots",
       {"style.density", "style.dot_size", "style.arc_boost", "style.doppler_fade", "style.paper_spacing",
        "style.seed", "style.parcels"}},
      {.applies = scene.has_halftone(),
       .reason = "the halftone replaces the plate's dots",
       .keys = {"style.paper_strength", "style.arc_style", "style.rim_fade", "style.even_parcels"},
       .is_only_for_set = true},
      {.applies = !arc_boost,
       .reason = "style.arc_boost is false",
       .keys = {"style.arc_style"},
       .is_only_for_set = true},
      {.applies = parcels == 0,
       .reason = "style.parcels is 0",
       .keys = {"style.even_parcels"},
       .is_only_for_set = true},
      {paper_strength == 0, "style.paper_strength is 0", {"style.paper_spacing"}},
      {scene.print.nib || scene.print.dots, "print.nib or print.dots sets the density", {"style.density"}}};
}

void PlateStyle::render(const RenderContext& context, Stage stage, Rendering& result) const {
  const SceneSettings& scene = result.scene;
  const Tracer tracer = context.tracer_of(scene.world);
  if (!scene.has_halftone())
    return result.take_plate(plate_for_print(*this, scene.print, tracer, scene.image, stage));
  // A halftone replaces the plate's own dots, so render the brightness that they would have shown.
  result.image =
      render_brightness({tracer, scene.world.disk->gains().only(0, max_order)}, scene.image, stage);
}

GEODESIC_DEFINE_KIND(PlateStyle)

}  // namespace geodesic::internal
