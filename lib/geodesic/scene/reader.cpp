// Reads a scene from JSON by walking the field tables of its sections.
#include <fmt/core.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/render/styles/color/color_style.h"
#include "geodesic/scene/assets.h"
#include "geodesic/scene/conflicts.h"
#include "geodesic/scene/dump_series.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/overrides.h"
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/scene_editor.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/sections.h"
#include "geodesic/scene/shipped_scenes.h"

namespace geodesic::internal {
namespace {

/// Returns a hint that names the section or type to which a misplaced key belongs, or "" if there is none.
std::string misplaced_key_hint(const std::string& key, const std::string& section_key) {
  SceneSettings scratch;
  std::string hint;
  for (const Section& section : sections_of(scratch)) {
    for (const Section::Type& kind : section.kinds) {
      if (find_by_key(kind.reset(), key) == nullptr) continue;
      if (section.key == section_key) return fmt::format(R"(it needs "type": "{}")", kind.name);
      hint = fmt::format("did you mean {}.{}?", section.key, key);
    }
  }
  return hint;
}

void check_keys(const Document& document, const std::string& path, const Json& object,
                const std::vector<std::string>& known) {
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::count(known, key) > 0) continue;
    const std::string hint = path.find('.') == std::string::npos ? misplaced_key_hint(key, path) : "";
    document.fail(path_to(path, key), "unknown key; " + (hint.empty() ? suggestion(key, known) : hint));
  }
}

const Section::Type& kind_of(const Section& section, const Json& object, const Document& document,
                             const std::string& path) {
  if (!section.has_type() || !object.contains("type")) return section.kinds.front();
  std::string name;
  const Field type = field("type", name, {.words = names_in(section.kinds)});
  type.set(read_value(type, object["type"], document, path_to(path, "type")));
  return *section.find_kind(name);
}

void resize_list(const Field& field, const Json& list, const Document& document, const std::string& path) {
  if (!list.is_array()) document.fail(path, "expected a list in [ ], found " + describe(list));
  if (list.size() > field.max_items)
    document.fail(path, fmt::format("past the limit of {} items", field.max_items));
  field.items->resize(list.size());
}

void read_section(const Section& section, const Json& object, const Document& document,
                  const std::string& path) {
  if (!object.is_object()) document.fail(path, "expected an object in { }, found " + describe(object));
  const FieldTable fields = kind_of(section, object, document, path).reset();
  std::vector<std::string> known = keys_of(fields);
  if (section.has_type()) known.insert(known.begin(), "type");
  check_keys(document, path, object, known);
  for (const Field& field : fields) {
    if (!object.contains(field.key)) continue;
    const Json& value = object[field.key];
    const std::string at = path_to(path, field.key);
    if (!field.items) {
      field.set(read_value(field, value, document, at));
      continue;
    }
    resize_list(field, value, document, at);
    for (std::size_t i = 0; i < value.size(); ++i)
      read_section(field.items->at(i), value[i], document, path_to(at, std::to_string(i)));
  }
}

void check_version(const Document& document) {
  const Json version = document.root().value("version", Json(kSceneVersion));
  if (version == kSceneVersion) return;
  if (version.is_number() && version > kSceneVersion) {
    document.fail("version",
                  fmt::format("{} needs a newer release; this one reads {}", version.dump(), kSceneVersion));
  }
  document.fail("version", fmt::format("expected the number {}, found {}", kSceneVersion, describe(version)));
}

bool gives(const Document& document, const char* pointer) {
  return document.root().contains(Json::json_pointer(pointer));
}

/// Fills in the keys that were left out and whose defaults depend on other sections.
void set_dependent_defaults(const Document& document, SceneSettings& scene) {
  if (!scene.system.bodies.empty()) {
    if (!gives(document, "/disk")) scene.world.disk = NoDisk();
    if (!gives(document, "/style")) scene.style = ColorStyle();
  }
  // A simulation varies in every pixel, so adaptive sampling would take ten times as long as users expect.
  if (scene.world.disk->dumps() != nullptr && scene.style->info().shows_specific_intensity &&
      !gives(document, "/image/samples"))
    scene.image.samples = 1;
}

void take_frame_rate_of_tracks(Animation& animation) {
  for (const Track& track : animation.tracks) animation.fps = track->frame_rate().value_or(animation.fps);
}

SceneSettings read_scene(const Document& document, const std::filesystem::path& folder) {
  check_version(document);
  SceneSettings scene;
  scene.folder = folder;
  // The other sections are read in the unit of length that this one gives.
  if (document.root().contains("units"))
    read_section(*find_by_key(sections_of(scene), "units"), document.root()["units"], document, "units");
  const std::vector<Section> sections = sections_of(scene);
  std::vector<std::string> known = keys_of(sections);
  known.insert(known.end(), {"version", "$schema", kAssetFolderKey});
  check_keys(document, "", document.root(), known);
  for (const Section& section : sections) {
    if (document.root().contains(section.key))
      read_section(section, document.root()[section.key], document, section.key);
  }
  set_dependent_defaults(document, scene);
  scene.animation.place = document.describe_place("animation");
  open_assets(scene, document);
  if (!gives(document, "/animation/fps")) take_frame_rate_of_tracks(scene.animation);
  if (const auto conflict = open_dump_series(scene, gives(document, "/black_hole/spin")))
    document.fail(conflict->path, conflict->cause);
  if (const auto conflict = prepare_animation(scene)) document.fail(conflict->path, conflict->cause);
  if (const auto conflict = scene.style->nested_conflict(scene, scene_editor()))
    document.fail(conflict->path, conflict->cause);
  scene.named_files = files_named_in(scene);
  return scene;
}

/// Reads the scene with its files in its `asset_folder`, which counts from `real_folder`. If they are not
/// there, they may have been moved into `folder` together with the scene, or be those of a shipped scene.
SceneSettings read_with_assets(const Document& document, const std::filesystem::path& folder,
                               const std::filesystem::path& real_folder) {
  if (!document.root().contains(kAssetFolderKey)) return read_scene(document, folder);
  std::string name;
  const Field key = text_field(kAssetFolderKey, name, {});
  key.set(read_value(key, document.root()[key.key], document, key.key));
  std::vector<std::filesystem::path> candidates = {name == "." ? real_folder : real_folder / name, folder};
  if (const auto shipped = among_shipped_scenes(name)) candidates.push_back(*shipped);
  std::exception_ptr first_error;
  for (const std::filesystem::path& candidate : candidates) {
    try {
      return read_scene(document, candidate);
    } catch (const Error&) {
      if (!first_error) first_error = std::current_exception();
    }
  }
  std::rethrow_exception(first_error);
}

SceneSettings parse_in(std::string text, const std::string& source, const std::vector<Override>& overrides,
                       const std::filesystem::path& folder, const std::filesystem::path& real_folder) {
  const auto document = std::make_shared<Document>(std::move(text), source);
  if (!document->root().is_object())
    document->fail("", "a scene is an object in { }, not " + describe(document->root()));
  SceneSource origins = {{}, [document](const std::string& path) { return document->find_place(path); }};
  for (const Override& change : overrides) {
    const std::string path = apply_override(change, *document);
    if (change.is_from_set) origins.set_keys.push_back({path, change.origin});
    origins.assignments.push_back(change.assignment);
  }
  origins.given_json = [document] {
    return document->root().dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  SceneSettings scene = read_with_assets(*document, folder, real_folder);
  scene.source = std::move(origins);
  return scene;
}

}  // namespace

SceneSettings parse_scene(std::string text, const std::string& source, const std::vector<Override>& overrides,
                          const std::filesystem::path& folder) {
  return parse_in(std::move(text), source, overrides, folder, folder);
}

SceneSettings parse_scene_of_file(std::string text, const std::string& source,
                                  const std::vector<Override>& overrides, const std::filesystem::path& file) {
  SceneSettings scene =
      parse_in(std::move(text), source, overrides, file.parent_path(), resolve_symlinks(file).parent_path());
  scene.file = file;
  return scene;
}

SceneSettings read_scene_file(const std::filesystem::path& path, const std::vector<Override>& overrides) {
  const std::filesystem::path file = find_scene(path);
  suggest_shipped_scene(file);
  return parse_scene_of_file(read_file(file, kMaxSceneBytes), file.string(), overrides, file);
}

SceneSettings with_assignments(const SceneSettings& scene, const std::vector<std::string>& assignments) {
  const std::string given = scene.source.given_json ? scene.source.given_json() : scene_json(scene);
  SceneSettings changed =
      parse_scene(without_asset_folder(given), scene.name(), overrides_of(assignments), scene.folder);
  changed.file = scene.file;
  return changed;
}

bool is_scene_file(const std::filesystem::path& path) {
  return extension_of(path) == ".json" || extension_of(path) == ".jsonc";
}

}  // namespace geodesic::internal
