#include "geodesic/api/scene.h"

#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/shipped_scenes.h"
#include "geodesic/scene/unused_key_warnings.h"

namespace geodesic {

Scene::Scene(const internal::SceneSettings& settings)
    : settings_(std::make_shared<internal::SceneSettings>(settings)) {}

Scene Scene::load(const std::filesystem::path& path, const Overrides& overrides) {
  return Scene(internal::read_scene_file(path, internal::overrides_of(overrides)));
}

Scene Scene::parse(std::string_view json, const Overrides& overrides) {
  return Scene(internal::parse_scene(std::string(json), "scene", internal::overrides_of(overrides)));
}

std::vector<std::string> Scene::shipped_names() { return internal::shipped_scene_names(); }

Scene Scene::with(const Overrides& overrides) const {
  return Scene(internal::with_assignments(*settings_, overrides));
}

std::string Scene::source_json() const { return internal::portable_given_json(*settings_); }

std::vector<std::string> Scene::warnings() const { return internal::unused_key_warnings(*settings_); }

std::string Scene::to_json() const { return internal::scene_json(*settings_); }

std::string Scene::info() const { return internal::scene_info(*settings_); }

}  // namespace geodesic
