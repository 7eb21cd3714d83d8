#include "geodesic/render/styles/figure/panel_scenes.h"

#include "geodesic/base/core/error.h"
#include "geodesic/render/styles/figure/light_meter.h"
#include "geodesic/render/styles/flux/flux_style.h"
#include "geodesic/render/styles/flux/measurement.h"

namespace geodesic::internal {
namespace {

SceneSettings with_changes(const SceneSettings& scene, const std::string& changes, const std::string& path,
                           const SceneEditor& editor) {
  try {
    SceneSettings result = editor.changed(scene, changes);
    if (result.style->info().is_page) throw Error("a figure cannot hold a figure");
    return result;
  } catch (const Error& error) {
    throw PanelError(path, error.what());
  }
}

void check_formula(const FigureStyle& style, const std::string& text, const std::string& key) {
  if (const auto mistake = find_formula_mistake(text, style.font())) throw PanelError(key, *mistake);
}

/// Returns what a layer lacks of the view that it needs, or null.
const char* missing_view(const LayerRequirements& needs, const World& world) {
  if (needs.system && !world.system) return "needs a system";
  if (world.system && !needs.system && (needs.exact_distant_view || needs.single_hole))
    return "is for one hole; a system has orbits and waveform";
  if (needs.exact_distant_view && !(world.camera->is_at_infinity() && world.solver->info().is_exact))
    return "needs a distant camera and the reference solver";
  return needs.distant_camera && !world.camera->is_at_infinity() ? "needs a distant camera" : nullptr;
}

/// Does the same for the source.
const char* missing_source(const LayerRequirements& needs, const World& world) {
  const DumpSeries* dumps = world.disk->dumps();
  if (needs.hot_spots && !world.disk->first_spot_radius()) return "needs a hot spot in disk.hot_spots";
  if (needs.disk && !world.disk->info().has_surface) return "needs a thin disk";
  if (needs.janskys && !measures_janskys(world, world.units))
    return "needs janskys: a distant camera, units.mass, units.distance and a disk other than a volume";
  if (needs.polarized_light && !has_polarized_light(world))
    return "needs polarised light: a riaf, a simulation, or a thin disk with a scattering atmosphere";
  if (needs.mass && !world.units.mass) return "needs units.mass for its time_unit";
  if (needs.period && (dumps == nullptr ? !world.disk->first_spot_radius() : dumps->paths->size() < 2))
    return dumps == nullptr ? "needs a duration, or a hot spot in disk.hot_spots" : "needs a series of dumps";
  return nullptr;
}

void check_layer(const LayerScene& found, const FigureStyle& style) {
  const World& world = found.scene.world;
  const LayerRequirements needs = requirements_of(found.layer, world.disk->info());
  for (const char* missing : {missing_view(needs, world), missing_source(needs, world)}) {
    if (missing != nullptr) throw PanelError(found.path, std::string("this layer ") + missing);
  }
  if (const auto conflict =
          within(found.path, std::visit([](const auto& kind) { return kind.conflict(); }, found.layer)))
    throw PanelError(conflict->path, conflict->cause);
  for (const auto& [key, text] : std::visit([](const auto& kind) { return kind.texts(); }, found.layer))
    check_formula(style, text, found.path + '.' + key);
}

/// Returns what the axes of the panel measure, on which all its layers must agree.
AxisKind common_axis_kind(const PanelScene& panel, const FigureStyle& style) {
  std::optional<std::pair<AxisKind, std::string>> common;
  for (const LayerScene& layer : panel.layers) {
    const DiskInfo disk = layer.scene.world.disk->info();
    const std::pair own(axis_kind_of(layer.layer),
                        std::visit([&](const auto& kind) { return kind.axis_units(disk); }, layer.layer));
    if (own.first == AxisKind::any) continue;
    if (own != common.value_or(own))
      throw PanelError(layer.path,
                       own.first == common->first
                           ? "its units are not those of the layers before it"
                           : "its axes are not those of the layers before it; give it a panel of its own");
    common = own;
  }
  if (common) return common->first;
  const PanelKeys& keys = panel.panel.keys;
  const bool has_labels = keys.x_label != kAutomaticLabel || keys.y_label != kAutomaticLabel;
  return keys.x_scale || keys.y_scale || (has_labels && !style.in_microarcseconds()) ? AxisKind::data
                                                                                     : AxisKind::sky;
}

/// `given` has the panel's own keys, without the figure's.
void check_axes(const PanelScene& panel, const PanelKeys& given, const FigureStyle& style,
                const std::string& path) {
  const AxisKind kind = panel.axis_kind;
  const bool has_angles =
      panel.scene.units.microarcseconds_per_m() && panel.scene.world.camera->is_at_infinity();
  if (style.in_microarcseconds() && kind == AxisKind::sky && !has_angles)
    throw PanelError("style.axis_unit",
                     "microarcseconds need units.mass, units.distance and a distant camera");
  const auto refuse_log = [&](const char* key, std::optional<AxisScale> PanelKeys::*scale) {
    if (panel.panel.keys.*scale != AxisScale::log) return;
    const bool is_inherited = !(given.*scale) && !style.panels.empty();
    throw PanelError((given.*scale ? path : "style") + key,
                     "the values on this axis take both signs, so its scale is linear" +
                         (is_inherited ? "; give the key to the panels other than " + path : ""));
  };
  if (!traits_of(kind).x_may_be_log) refuse_log(".x_scale", &PanelKeys::x_scale);
  if (!traits_of(kind).y_may_be_log) refuse_log(".y_scale", &PanelKeys::y_scale);
  if (const PanelKeys& keys = panel.panel.keys; keys.beam > 0 && keys.beam_minor > keys.beam)
    throw PanelError((given.beam ? path : "style") + ".beam_minor",
                     "it must not exceed beam, which is the major axis");
}

PanelScene panel_scene(const SceneSettings& base, const FigureStyle& style, const Panel& panel,
                       const std::string& path, const SceneEditor& editor) {
  PanelScene result = {panel, with_changes(base, panel.scene, path + ".scene", editor)};
  try {
    result.panel.title = editor.with_values(panel.title, result.scene);
  } catch (const Error& error) {
    throw PanelError(path + ".title", error.what());
  }
  check_formulas(style, result.panel.title, panel.keys, path);
  result.panel.keys = panel.keys.completed_by(style.keys);
  for (const Layer& layer : panel.layers.empty() ? style.layers : panel.layers) {
    const std::string at =
        fmt::format("{}.layers.{}", panel.layers.empty() ? "style" : path, result.layers.size());
    result.layers.push_back(
        {layer, with_changes(result.scene, changes_of(layer), at + ".scene", editor), at});
    check_layer(result.layers.back(), style);
  }
  result.axis_kind = common_axis_kind(result, style);
  check_axes(result, panel.keys, style, path);
  return result;
}

}  // namespace

void check_formulas(const FigureStyle& style, const std::string& title, const PanelKeys& keys,
                    const std::string& path) {
  check_formula(style, title, path + ".title");
  check_formula(style, keys.x_label, path + ".x_label");
  check_formula(style, keys.y_label, path + ".y_label");
}

std::vector<PanelScene> panel_scenes(const FigureStyle& style, const SceneSettings& scene,
                                     const SceneEditor& editor) {
  SceneSettings base = editor.frozen(scene);
  base.style = FluxStyle();
  base.image.channels.clear();
  std::vector<PanelScene> panels;
  for (const Panel& panel : style.panels.empty() ? std::vector<Panel>(1) : style.panels) {
    panels.push_back(panel_scene(base, style, panel, fmt::format("style.panels.{}", panels.size()), editor));
  }
  return panels;
}

}  // namespace geodesic::internal
