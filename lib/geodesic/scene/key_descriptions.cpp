#include "geodesic/scene/key_descriptions.h"

#include "geodesic/base/core/choice.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/key_walk.h"
#include "geodesic/scene/scene_usage.h"

namespace geodesic::internal {
namespace {

constexpr std::array kCommonKeys = {
    "black_hole.spin",     "camera.view",        "camera.inclination", "camera.azimuth",    "camera.distance",
    "camera.vertical_fov", "camera.field_width", "camera.hole_tilt",   "disk.outer_radius", "disk.palette",
    "disk.temperature",    "disk.brightness",    "style.shifts",       "style.exposure",    "style.white",
    "style.theme",         "style.density",      "style.saturation",   "finish.bloom"};

Choices<FieldKind> field_kind_names() {
  return {{FieldKind::flag, "flag"},   {FieldKind::number, "number"}, {FieldKind::integer, "integer"},
          {FieldKind::word, "word"},   {FieldKind::color, "color"},   {FieldKind::numbers, "numbers"},
          {FieldKind::words, "words"}, {FieldKind::text, "text"},     {FieldKind::changes, "changes"},
          {FieldKind::items, "items"}};
}

Json section_description(const Section& section);

Json field_description(const Field& field) {
  Json description = {{"key", field.key},
                      {"kind", name_of(field.kind, field_kind_names())},
                      {"help", field.info.help},
                      {"unit", field.info.unit},
                      {"min", field.info.range.min},
                      {"max", field.info.range.max},
                      {"excludesEnds", field.info.range.excludes_ends},
                      {"words", field.info.words},
                      {"default", json_of(field)}};
  if (field.items) description["item"] = section_description(field.items->default_item());
  return description;
}

Json section_description(const Section& section) {
  Json kinds = Json::array();
  for (const Section::Type& kind : section.kinds) {
    Json fields = Json::array();
    for (const Field& field : kind.reset()) fields.push_back(field_description(field));
    kinds.push_back({{"name", kind.name}, {"help", kind.help}, {"fields", fields}});
  }
  return {{"key", section.key}, {"help", section.help}, {"kinds", kinds}};
}

}  // namespace

Json key_descriptions(const SceneSettings& scene) {
  Json sections = Json::array();
  for (std::size_t i = 0;; ++i) {
    // Describing a section resets it, and one of them holds the unit.
    SceneSettings scratch;
    scratch.units.length = scene.units.length;
    const std::vector<Section> all = sections_of(scratch);
    if (i == all.size()) return {{"sections", sections}, {"common", kCommonKeys}};
    sections.push_back(section_description(all[i]));
  }
}

Json unused_key_reasons(const SceneSettings& scene) {
  const SceneUsage usage(scene, {});
  std::map<std::string, std::string> reasons;
  for_each_key(scene, [&](const std::string& path, const Field& /*field*/) {
    const auto replaces_it = [&](const Track& track) {
      return track->replaces_value() && track->changes(path);
    };
    if (std::ranges::any_of(scene.animation.tracks, replaces_it))
      reasons[path] = "a track of animation.tracks overrides it";
    else if (const auto reason = usage.why_unused(path, true))
      reasons[path] = *reason;
  });
  return reasons;
}

}  // namespace geodesic::internal
