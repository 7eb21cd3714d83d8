// Assembles a scene from the converted layers of a Skybox Editor file, and writes it as JSON.
#include <fmt/core.h>

#include "geodesic/render/camera/equirectangular_camera.h"
#include "geodesic/render/styles/color/color_style.h"
#include "geodesic/scene/editor/converters.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/key_usage.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

struct LayerConverter {
  std::string_view name;
  std::function<SkyLayer(EditorLayer&)> convert;
};

/// The first is the type that an XML layer has by default.
std::vector<LayerConverter> layer_converters(const PictureFinder& find_picture) {
  return {{"points", converted_points},
          {"noise", converted_noise},
          {"volumetric", converted_volume},
          {"billboards", [&](EditorLayer& from) { return converted_billboards(from, find_picture); }},
          {"galaxy", converted_galaxy},
          {"sun", converted_sun},
          {"planet", converted_planet},
          {"sprite", [&](EditorLayer& from) { return converted_sprite(from, find_picture); }}};
}

/// The editor has no tone curve, and clips its values at 1.
SceneSettings empty_sky() {
  SceneSettings scene;
  scene.world.black_hole.present = false;
  scene.world.camera = EquirectangularCamera();
  ColorStyle style;
  style.tone_map = find_tone_map("none");
  scene.style = style;
  scene.image = {4096, 2048, {}, {}};
  return scene;
}

/// Returns whether the sky has room for another layer, and warns if it has none.
bool has_room_for(EditorLayer& from, const SkySettings& sky) {
  if (sky.layers.size() < SkySettings::kMaxLayers) return true;
  from.warn("", fmt::format("left out: a sky has at most {} layers", SkySettings::kMaxLayers));
  return false;
}

void add_sky_layer(EditorLayer& from, SkyLayer layer, SceneSettings& scene) {
  // The editor's black hole lenses only the layers that come before it.
  keys_of(layer).front = scene.world.black_hole.present;
  std::visit([&](auto& kind) { from.clamp_to_ranges(kind.fields()); }, layer);
  const int room = SkySettings::kMaxStars - static_cast<int>(scene.sky.star_count().value_or(0));
  if (auto* dots = std::get_if<DotLayer>(&layer); dots != nullptr && dots->count > room) {
    from.warn("numPoints", fmt::format("stars past the sky's first {} are left out", SkySettings::kMaxStars));
    dots->count = room;
  }
  scene.sky.layers.push_back(std::move(layer));
  scene.sky.blend_space = BlendSpace::srgb;
}

void add_editor_layer(EditorLayer& from, const std::vector<LayerConverter>& converters,
                      SceneSettings& scene) {
  std::vector<std::string> types = names_in(converters);
  types.emplace_back("blackhole");
  const std::optional<std::string> type = from.type(types);
  if (!type) return;
  if (const auto found = std::ranges::find(converters, *type, &LayerConverter::name);
      found != converters.end()) {
    if (!has_room_for(from, scene.sky)) return;
    add_sky_layer(from, found->convert(from), scene);
  } else {
    if (!from.flag("visible", true) || scene.world.black_hole.present)
      return from.warn("", "left out: only the first visible black hole is kept");
    const std::optional<SkyLayer> ring = add_converted_hole(from, scene);
    if (ring && has_room_for(from, scene.sky)) add_sky_layer(from, *ring, scene);
  }
  from.warn_of_unused();
}

/// Returns the keys of the section at `path` that have an effect and differ from their defaults. As a side
/// effect, it resets the section.
Json json_of_needed_keys(const Section& section, const std::string& path, const KeyUsage& usage) {
  const Json whole = json_of(section);
  Json object = whole;
  for (const Field& field : section.current_fields()) {
    for (std::size_t i = 0; field.items && field.key != "colors" && i < field.items->size(); ++i)
      object[field.key][i] =
          json_of_needed_keys(field.items->at(i), fmt::format("{}.{}.{}", path, field.key, i), usage);
  }
  for (const Field& field : section.kinds[section.current_kind].reset()) {
    const std::optional<UnusedKeys> rule = usage.find(path_to(path, field.key));
    if (whole[field.key] == json_of(field) || (rule && !rule->is_only_for_set)) object.erase(field.key);
  }
  return object;
}

}  // namespace

ImportedScene import_editor_layers(const std::vector<std::unique_ptr<EditorLayer>>& layers,
                                   const PictureFinder& find_picture) {
  ImportedScene result;
  SceneSettings scene = empty_sky();
  const std::vector<LayerConverter> converters = layer_converters(find_picture);
  for (const std::unique_ptr<EditorLayer>& layer : layers) {
    add_editor_layer(*layer, converters, scene);
    std::ranges::copy(layer->warnings(), std::back_inserter(result.warnings));
  }
  const KeyUsage usage(scene);
  Json json = {{"version", kSceneVersion}};
  for (const Section& section : sections_of(scene)) {
    const Json object = json_of_needed_keys(section, section.key, usage);
    if (object.size() > (section.has_type() && section.current_kind == 0 ? 1 : 0)) json[section.key] = object;
  }
  result.json = json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
  return result;
}

}  // namespace geodesic::internal
