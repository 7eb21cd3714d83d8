#include "geodesic/verify/compare/embedded_display.h"

#include "geodesic/io/pictures/image_file.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/jobs/rendering/render_scene.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

/// Returns null if `object` is not an object, or lacks the key.
Json member_or_null(const Json& object, const std::string& key) {
  return object.contains(key) ? object[key] : Json();
}

bool animates_style(const Json& root) {
  const Json tracks = member_or_null(member_or_null(root, "animation"), "tracks");
  return std::any_of(tracks.begin(), tracks.end(), [](const Json& track) {
    const Json key = member_or_null(track, "key");
    return key.is_string() && key.get<std::string>().starts_with("style.");
  });
}

/// Reads a section's type and its keys, apart from lists of objects.
void read_plain_keys(const Section& section, const Document& document) {
  const Json object = member_or_null(document.root(), section.key);
  const Json type = member_or_null(object, "type");
  const Section::Type* kind = type.is_string() ? section.find_kind(type.get<std::string>()) : nullptr;
  if (kind == nullptr) document.fail(path_to(section.key, "type"), "unknown type, " + describe(type));
  for (const Field& field : kind->reset()) {
    if (!field.items && object.contains(field.key))
      field.set(read_value(field, object[field.key], document, path_to(section.key, field.key)));
  }
}

}  // namespace

Display embedded_display(const StoredImage& holder, const Image& image) {
  const Document document(holder.scene, holder.name + " (its scene)");
  SceneSettings scene;
  for (const Section& section : sections_of(scene)) {
    if (section.key == "style" || section.key == "halftone") read_plain_keys(section, document);
  }
  // A file keeps the keys as they were before any track changed them, and metering needs the whole scene.
  if (animates_style(document.root()) || scene.style->info().meters_exposure) scene = open_scene(holder.name);
  return display_of(scene, image, {1, choose_isa("best"), read_image_file});
}

}  // namespace geodesic::internal
