#include "geodesic/render/styles/figure/layer_base.h"

#include "geodesic/base/core/choice.h"

namespace geodesic::internal {

AxisTraits traits_of(AxisKind kind) {
  switch (kind) {
    case AxisKind::any:
    case AxisKind::sky:
    case AxisKind::side:
    case AxisKind::top:
      return {false, false, false};
    case AxisKind::stokes_plane:
    case AxisKind::orbits_top:
    case AxisKind::orbits_side:
      return {true, false, false};
    case AxisKind::waveform:
      return {true, true, false};
    default:
      return {true, true, true};
  }
}

Field layer_scene_field(std::string& scene) {
  return changes_field("scene", scene,
                       {.help = "Keys that differ from the panel's scene, for this layer alone."});
}

Field colormap_field(const Colormap*& colormap, bool may_be_none, const char* help) {
  Choices<const Colormap*> maps;
  if (may_be_none) maps.push_back({nullptr, "none"});
  for (const std::string& name : colormap_names()) maps.push_back({find_colormap(name), name});
  return choice_field("colormap", colormap, maps, {.help = help});
}

Field resolution_field(int& resolution) {
  return field("resolution", resolution,
               {.unit = "pixels",
                .range = {4, 2048},
                .help = "The longer side of the pictures that are traced to measure the light."});
}

FieldTable LineLayer::with_line_fields(FieldTable own) {
  own.insert(
      own.end(),
      {text_field("legend", legend, {.help = "The layer's entry in the panel's legend, if any."}),
       color_field(
           "color", color,
           {.words = {"auto"},
            .help = "The colour of the lines. auto is black, white over a raster, or in plots the next of a "
                    "colour-blind-safe set."}),
       choice_field("line", line,
                    {{LineStyle::automatic, "auto"},
                     {LineStyle::solid, "solid"},
                     {LineStyle::dashed, "dashed"},
                     {LineStyle::dotted, "dotted"},
                     {LineStyle::dash_dot, "dash_dot"}},
                    {.help = "The dash pattern. auto follows the image order, or in plots the colour."}),
       field("line_width", line_width,
             {.unit = "points", .range = {0.05, 20}, .help = "The width of the lines."}),
       layer_scene_field(scene)});
  return own;
}

}  // namespace geodesic::internal
