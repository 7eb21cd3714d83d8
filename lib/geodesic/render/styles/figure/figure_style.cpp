#include "geodesic/render/styles/figure/figure_style.h"

#include <fmt/core.h>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/render/styles/figure/light_meter.h"
#include "geodesic/render/styles/figure/unused_scene_keys.h"
#include "geodesic/render/styles/inner_scene.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {
namespace {

/// The meters of a figure's scenes, by the changes that their panels and layers make.
using LightMeters = std::map<std::pair<std::string, std::string>, std::shared_ptr<LightMeter>>;

LayerJob job_of(const LayerScene& layer, const Panel& panel, const SceneSettings& figure, LightMeters& meters,
                const RenderContext& context) {
  const auto picture = [scene = layer.scene, &context](int width, int height) mutable {
    scene.image.width = width;
    scene.image.height = height;
    scene.annotations = {};
    const Rendering inner = context.render_inner(scene);
    return std::pair{inner.image, inner.display};
  };
  std::shared_ptr<LightMeter>& meter = meters[{panel.scene, changes_of(layer.layer)}];
  if (!meter) meter = std::make_shared<LightMeter>(layer.scene, figure, context);
  return {layer.layer,
          layer.scene.world,
          layer.scene.units,
          layer.path,
          picture,
          layer.scene.waves,
          meter,
          layer.scene.first_source_time()};
}

bool has_layer_for_beam(const std::vector<Layer>& layers) { return std::ranges::any_of(layers, takes_beam); }

void add_layer_assets(std::vector<Layer>& layers, const std::string& path, std::vector<AssetUse>& all) {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const AssetUse& use : std::visit([](auto& layer) { return layer.assets(); }, layers[i]))
      all.emplace_back(use).key = fmt::format("{}.layers.{}.{}", path, i, use.key);
  }
}

Field layers_field(std::vector<Layer>& layers, const char* help) {
  return items_field("layers", layers, "layer",
                     "One of the things that a figure's panel shows. Later layers lie on top.", 32,
                     {.help = help});
}

}  // namespace

FieldTable Panel::fields() {
  const FieldInfo limit = {.range = {-1e30, 1e30},
                           .words = {"auto"},
                           .help =
                               "A limit of a plot's axis, in its unit without any prefix. Panels that are "
                               "not plots are framed by the camera."};
  return joined(
      {text_field("title", title, {.help = "The title above the panel."}),
       changes_field(
           "scene", scene,
           {.help = R"(Keys that differ from the figure's scene, as in {"black_hole": {"spin": 0.9}}.)"}),
       layers_field(layers, "The panel's own layers, which replace the figure's."),
       field("x_min", limits.x_min, limit), field("x_max", limits.x_max, limit),
       field("y_min", limits.y_min, limit), field("y_max", limits.y_max, limit)},
      keys.fields());
}

FieldTable FigureStyle::fields() {
  FieldTable table = {
      field("width", width,
            {.unit = "mm",
             .range = {20, 2000},
             .help = "The width of the whole figure. Journals use 88 for one column and 180 for two."}),
      field("aspect", aspect, {.range = {0.2, 10}, .help = "A panel's width over its height."}),
      field("font_size", font_size,
            {.unit = "points",
             .range = {3, 72},
             .help = "The size of titles and axis labels. Other text is 7/8 of this size."}),
      choice_field("font", typeface, {{Typeface::sans, "sans"}, {Typeface::serif, "serif"}},
                   {.help = "The typeface: Liberation Sans, or STIX, which matches Times."}),
      field("math", math,
            {.help = "Sets what stands between dollar signs as mathematics, in TeX's notation."}),
      text_field("title", title, {.help = "The title above the figure."}),
      color_field("page_color", page_color,
                  {.help = "The colour around the panels. On a dark one, titles and axes are white."}),
      choice_field("axes", axes, {{Axes::ticks, "ticks"}, {Axes::box, "box"}, {Axes::none, "none"}},
                   {.help = "The frame around views of the sky and of rays. Plots always have ticks."}),
      choice_field("axis_unit", axis_unit,
                   {{AxisUnit::mass, "M"}, {AxisUnit::microarcseconds, "uas"}, {AxisUnit::ra_dec, "ra_dec"}},
                   {.help = "The unit of axes on the sky. uas is microarcseconds, and ra_dec gives ΔRA and "
                            "ΔDec in them, with east to the left. Both need units.mass and units.distance."}),
      field("scale_bar", scale_bar,
            {.unit = "axis units",
             .range = {1e-12, 1e12},
             .words = {"none"},
             .help = "The length of a scale bar in each panel that is not a plot."}),
      layers_field(layers, "The layers of panels that list none. The default is the shadow and isoradials."),
      items_field("panels", panels, "panel", "One panel of a figure.", 26,
                  {.help = "The panels, row by row. An empty list gives one panel."}),
      field("columns", columns, {.range = {1, 26}, .help = "The number of columns in the grid of panels."}),
      field("letters", letters, {.help = "Labels the panels (a), (b), … if there are several."}),
      field("shared_axes", shared_axes,
            {.help = "Gives plots of the same kind the same ranges, and labels equal axes only once."}),
      field("shared_color_bar", shared_color_bar,
            {.help = "Gives rasters one range and one bar if their channel, colour map and scale match."})};
  return with_unused_keys(
      joined(std::move(table), keys.fields()),
      {{panels.size() < 2, "the figure has one panel", {"columns", "letters", "shared_axes"}},
       {!panels.empty() &&
            std::ranges::none_of(panels, [](const Panel& panel) { return panel.layers.empty(); }),
        "every panel has its own layers",
        {"layers"}}});
}

std::vector<AssetUse> FigureStyle::assets(SceneSettings& /*scene*/) {
  std::vector<AssetUse> all;
  add_layer_assets(layers, "style", all);
  for (std::size_t i = 0; i < panels.size(); ++i)
    add_layer_assets(panels[i].layers, fmt::format("style.panels.{}", i), all);
  return all;
}

std::optional<Conflict> FigureStyle::conflict(const SceneSettings& scene) const {
  if (scene.image.channels.empty()) return std::nullopt;
  return Conflict{"image.channels", "a figure has no data channels; show one with a raster layer"};
}

std::optional<Conflict> FigureStyle::nested_conflict(const SceneSettings& scene,
                                                     const SceneEditor& editor) const {
  try {
    check_formulas(*this, editor.with_values(title, scene), keys, "style");
    panel_scenes(*this, scene, editor);
  } catch (const PanelError& error) {
    return Conflict{error.path, error.what()};
  } catch (const Error& error) {
    return Conflict{"style.title", error.what()};
  }
  return std::nullopt;
}

std::vector<InnerScene> FigureStyle::inner_scenes(const SceneSettings& scene,
                                                  const SceneEditor& editor) const {
  std::vector<InnerScene> scenes;
  for (std::size_t i = 0; const PanelScene& panel : panel_scenes(*this, scene, editor)) {
    const SceneChanges of_panel = {fmt::format("style.panels.{}.scene", i++), panel.panel.scene};
    for (const LayerScene& layer : panel.layers) {
      const SceneChanges of_layer = {layer.path + ".scene", changes_of(layer.layer)};
      scenes.push_back({layer.scene, {of_panel, of_layer}, {scene_keys_unused_by(layer)}});
    }
    scenes.push_back({panel.scene, {of_panel}, {scene_keys_unused_by(panel, *this)}});
  }
  return scenes;
}

std::vector<UnusedKeys> FigureStyle::unused_keys(const SceneSettings& /*scene*/) const {
  const std::string reason = "only rasters of light and polarisation ticks are blurred";
  std::vector<UnusedKeys> rules;
  bool uses_own_beam = panels.empty() && has_layer_for_beam(layers);
  for (const Panel& panel : panels) {
    const bool is_blurred = has_layer_for_beam(panel.layers.empty() ? layers : panel.layers);
    uses_own_beam = uses_own_beam || is_blurred;
    rules.push_back({!is_blurred, reason, {fmt::format("style.panels.{}.beam", rules.size())}});
  }
  rules.push_back({!uses_own_beam, reason, {"style.beam"}});
  return rules;
}

MemoryUse FigureStyle::memory_use(const SceneSettings& scene) const {
  return {.channels = 4, .pixels = square(static_cast<double>(scene.image.width)) / aspect / columns};
}

void FigureStyle::render(const RenderContext& context, Stage stage, Rendering& result) const {
  std::vector<PanelJob> jobs;
  LightMeters meters;
  for (const PanelScene& panel : panel_scenes(*this, result.scene, context.editor)) {
    jobs.push_back(
        {panel.panel, panel.scene.world, panel.scene.units, panel.axis_kind, panel.scene.annotations});
    for (const LayerScene& layer : panel.layers)
      jobs.back().layers.push_back(job_of(layer, panel.panel, result.scene, meters, context));
  }
  FigureStyle titled = *this;
  titled.title = context.editor.with_values(title, result.scene);
  result.figure = make_figure(titled, jobs, {context.run.isa, context.counts, result.warnings}, stage);
  result.image = context.run.rasterize(result.figure->drawing, result.scene.image.width);
}

GEODESIC_DEFINE_KIND(FigureStyle)

}  // namespace geodesic::internal
