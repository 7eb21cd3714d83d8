#include "geodesic/scene/scene_editor.h"

#include "geodesic/scene/captions.h"
#include "geodesic/scene/document.h"
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {
namespace {

/// Turns a partial scene into one `--set` override for each key. A section's type and theme come first, since
/// they reset other keys.
std::vector<Override> overrides_in(const Json& changes) {
  std::vector<Override> overrides;
  for (const auto& [name, section] : changes.items()) {
    if (!section.is_object() || section.empty()) overrides.push_back({name + '=' + section.dump(), "in it"});
    if (!section.is_object()) continue;
    const auto first = static_cast<std::ptrdiff_t>(overrides.size());
    for (const auto& [key, value] : section.items()) {
      const bool leads = key == "type" || key == "theme";
      overrides.insert(leads ? overrides.begin() + first : overrides.end(),
                       {path_to(name, key) + '=' + value.dump(), "in it"});
    }
  }
  return overrides;
}

SceneSettings changed(const SceneSettings& scene, const std::string& text) {
  const Json changes = Json::parse(text);
  return changes.empty() ? scene
                         : parse_scene(scene_json(scene), "with it", overrides_in(changes), scene.folder);
}

}  // namespace

const SceneEditor& scene_editor() {
  static constexpr SceneEditor kEditor = {frozen, changed, expand_title, at_time};
  return kEditor;
}

}  // namespace geodesic::internal
