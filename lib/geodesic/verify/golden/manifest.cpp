#include "geodesic/verify/golden/manifest.h"

#include <fmt/core.h>

#include <set>

#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/image_formats.h"
#include "geodesic/io/pictures/raw_file.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/sections.h"
#include "geodesic/scene/shipped_scenes.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

/// An object of the manifest, whose keys have been checked.
class Object {
 public:
  Object(const Document& document, const Json& json, std::string path, const std::vector<std::string>& known)
      : document_(document), json_(json), path_(std::move(path)) {
    if (!json.is_object()) document.fail(path_, "expected an object in { }, found " + describe(json));
    for (const auto& [key, value] : json.items()) {
      if (std::ranges::count(known, key) == 0) fail(key, "unknown key; " + suggestion(key, known));
    }
  }

  bool has(const std::string& key) const { return json_.contains(key); }
  [[noreturn]] void fail(const std::string& key, std::string_view cause) const {
    document_.fail(key.empty() ? path_ : path_to(path_, key), cause);
  }

  std::string text(const std::string& key) const { return has(key) ? text_in(json_[key], key) : ""; }

  std::vector<std::string> texts(const std::string& key) const {
    std::vector<std::string> texts;
    if (!has(key)) return texts;
    if (!json_[key].is_array()) fail(key, "expected a list in [ ], found " + describe(json_[key]));
    for (const Json& item : json_[key])
      texts.push_back(text_in(item, path_to(key, std::to_string(texts.size()))));
    return texts;
  }

  void read(const Field& field) const {
    if (has(field.key)) field.set(read_value(field, json_[field.key], document_, path_to(path_, field.key)));
  }

  void read_tolerance(ToleranceSettings& tolerance) const {
    if (!has("tolerance")) return;
    const FieldTable fields = tolerance.fields();
    const Object object(document_, json_["tolerance"], path_to(path_, "tolerance"), keys_of(fields));
    for (const Field& field : fields) object.read(field);
  }

 private:
  std::string text_in(const Json& json, const std::string& key) const {
    if (!json.is_string()) fail(key, "expected text in quotes, found " + describe(json));
    auto text = json.get<std::string>();
    if (text.empty() || text.find('\0') != std::string::npos)
      fail(key, "must not be empty or hold a zero byte");
    return text;
  }

  const Document& document_;
  const Json& json_;
  std::string path_;
};

DiffSettings read_settings(const Object& object) {
  DiffSettings settings = {.channels = object.texts("channels")};
  if (object.has("channels")) {
    if (const std::string error = channel_list_error(settings.channels); !error.empty())
      object.fail("channels", error);
  }
  object.read_tolerance(settings.tolerance);
  std::string rows = "bottom-up";
  object.read(field("rows", rows, {.words = {"bottom-up", "top-down"}}));
  settings.bottom_up = rows == "bottom-up";
  std::array<double, 2> size = {128, 64};
  object.read(field("size", size, {.unit = "pixels", .range = {1, 65500}}));
  if (size[0] != std::floor(size[0]) || size[1] != std::floor(size[1]))
    object.fail("size", "expected whole numbers");
  if (object.has("size")) settings.size = {static_cast<int>(size[0]), static_cast<int>(size[1])};
  return settings;
}

void check_case(const GoldenCase& entry, const Object& object) {
  const std::array paths = {entry.scene, entry.image, entry.candidate};
  if (std::ranges::count(paths, fs::path()) > 1)
    object.fail("", "a case needs two of scene, image and candidate");
  if (!entry.image.empty()) {
    const ImageFormat* format = image_format_of(entry.image);
    if (format == nullptr || !format->holds_alpha)
      object.fail("image", "a golden is an .exr, .png or .tif file");
  }
  if (object.has("set") && entry.scene.empty()) object.fail("set", "there is no scene to change");
  for (const char* key : {"uniforms", "defines", "textures", "include_dirs", "probe"}) {
    if (object.has(key) && !entry.has_shader()) object.fail(key, "the candidate is not a shader");
  }
  if (is_raw_file(entry.candidate) && (!object.has("size") || !object.has("channels")))
    object.fail("candidate", "a raw file needs size and channels");
  if (object.has("rows") && !is_raw_file(entry.candidate))
    object.fail("rows", "the candidate is not a raw file");
}

GoldenCase read_case(const Object& object, const fs::path& folder) {
  const auto path = [&](const char* key) { return object.has(key) ? folder / object.text(key) : fs::path(); };
  GoldenCase entry = {object.text("name"),
                      object.has("scene") ? find_scene(object.text("scene"), folder) : fs::path(),
                      path("image"),
                      path("candidate"),
                      object.texts("set"),
                      {object.texts("uniforms"), object.texts("defines"), object.texts("textures"),
                       object.texts("include_dirs"), object.text("probe"), folder},
                      read_settings(object)};
  check_case(entry, object);
  if (entry.name.empty()) entry.name = object.text(object.has("candidate") ? "candidate" : "image");
  return entry;
}

fs::path identity_of(const fs::path& path) {
  std::error_code unreadable;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path), unreadable);
  return unreadable ? path : resolved;
}

/// No two cases may write one golden, and none may write what another reads as its source.
void check_clashes(const std::vector<GoldenCase>& cases, const Document& document) {
  std::set<std::string> names;
  std::set<fs::path> files;
  for (const GoldenCase& entry : cases) {
    for (const fs::path& source : {entry.scene, entry.candidate}) {
      if (!source.empty()) files.insert(identity_of(source));
    }
  }
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const std::string path = path_to("cases", std::to_string(i));
    if (!cases[i].image.empty() && !files.insert(identity_of(cases[i].image)).second)
      document.fail(path_to(path, "image"), "this file is also another golden, a scene or a candidate");
    if (!names.insert(cases[i].name).second)
      document.fail(path_to(path, "name"),
                    "another case is called " + in_quotes(cases[i].name) + " too; give each a name");
  }
}

}  // namespace

std::vector<GoldenCase> read_manifest(const fs::path& path) {
  const Document document(read_file(path, kMaxSceneBytes), path.string());
  const Json& root = document.root();
  if (root.is_object() && root.value("version", Json(kManifestVersion)) != kManifestVersion) {
    document.fail("version", fmt::format("this release reads version {}, not {}", kManifestVersion,
                                         describe(root["version"])));
  }
  const Object top(document, root, "", {"version", "cases"});
  if (!top.has("cases") || !root["cases"].is_array() || root["cases"].empty())
    top.fail("cases", "expected a list of at least one case");
  std::vector<GoldenCase> cases;
  for (const Json& json : root["cases"]) {
    const Object object(document, json, path_to("cases", std::to_string(cases.size())),
                        {"name", "scene", "image", "candidate", "set", "size", "channels", "rows", "uniforms",
                         "defines", "textures", "include_dirs", "probe", "tolerance"});
    cases.push_back(read_case(object, path.parent_path()));
    cases.back().manifest = path;
  }
  check_clashes(cases, document);
  return cases;
}

}  // namespace geodesic::internal
