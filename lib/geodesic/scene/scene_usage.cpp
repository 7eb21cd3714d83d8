#include "geodesic/scene/scene_usage.h"

#include "geodesic/base/core/error.h"
#include "geodesic/scene/document.h"
#include "geodesic/scene/numeric_key.h"
#include "geodesic/scene/scene_editor.h"

namespace geodesic::internal {
namespace {

/// Returns the scene with every key that a track changes at one end of its range.
SceneSettings with_tracks_at(double Range::*end, SceneSettings scene, const std::vector<Track>& tracks) {
  for (const Track& track : tracks) {
    try {
      for (const std::string& path : track->keys()) {
        const NumericKey key(scene, path);
        key.set(key.field().info.range.*end);
      }
    } catch (const Error&) {
      continue;  // The key is a list, or a panel of a figure has changed the type of its section.
    }
  }
  return scene;
}

std::vector<SceneSettings> extremes_of(const SceneSettings& scene, const std::vector<Track>& tracks) {
  if (tracks.empty()) return {scene};
  return {scene, with_tracks_at(&Range::min, scene, tracks), with_tracks_at(&Range::max, scene, tracks)};
}

void add_changed_keys(const SceneChanges& changes, std::vector<SceneUsage::ChangedKey>& keys) {
  const Json sections = Json::parse(changes.json);
  for (const auto& [name, section] : sections.items()) {
    if (!section.is_object()) continue;
    for (const auto& item : section.items()) keys.push_back({changes.path, path_to(name, item.key())});
  }
}

}  // namespace

SceneUsage::SceneUsage(const SceneSettings& scene, const std::vector<UnusedKeys>& request_rules)
    : own_(uses_of({InnerScene{scene, {}, {}}}, scene.animation.tracks, request_rules)),
      inner_(
          uses_of(scene.style->inner_scenes(scene, scene_editor()), scene.animation.tracks, request_rules)) {}

std::vector<SceneUsage::Use> SceneUsage::uses_of(const std::vector<InnerScene>& scenes,
                                                 const std::vector<Track>& tracks,
                                                 const std::vector<UnusedKeys>& request_rules) {
  std::vector<Use> uses;
  for (const InnerScene& inner : scenes) {
    for (const SceneSettings& scene : extremes_of(inner.scene, tracks)) {
      Use& use = uses.emplace_back(Use{KeyUsage(scene), {}, {}});
      for (const UnusedKeys& rule : request_rules) use.keys.add(rule);
      for (const UnusedKeys& rule : inner.unused_keys) use.keys.add(rule);
      for (const SceneChanges& changes : inner.changes) {
        use.changes.push_back(changes.path);
        add_changed_keys(changes, use.changed);
      }
    }
  }
  return uses;
}

std::string SceneUsage::Use::source_of(const std::string& path) const {
  std::string source;
  for (const ChangedKey& key : changed) {
    if (is_within(path, key.path)) source = key.changes;
  }
  return source;
}

std::optional<std::string> SceneUsage::why_unused_in(const std::vector<Use>& uses, const ChangedKey& key,
                                                     bool is_set) {
  std::optional<std::string> reason;
  for (const Use& use : uses) {
    if (!key.changes.empty() && std::ranges::count(use.changes, key.changes) == 0) continue;
    const std::optional<UnusedKeys> rule = use.keys.find(key.path);
    if (rule && (is_set || !rule->is_only_for_set)) {
      reason = reason.value_or(rule->reason);
    } else if (use.source_of(key.path) != key.changes) {
      reason = "each panel or layer that would use it has a value of its own";
    } else {
      return std::nullopt;
    }
  }
  return reason;
}

// A figure passes most sections on to its inner scenes.
std::optional<std::string> SceneUsage::why_unused(const std::string& path, bool is_set) const {
  const auto holds_path = [&](const char* section) { return is_within(path, section); };
  const bool is_own = std::ranges::any_of(std::array{"style", "animation", "sound", "output"}, holds_path);
  return why_unused_in(is_own || inner_.empty() ? own_ : inner_, {"", path}, is_set);
}

std::optional<std::string> SceneUsage::why_unused(const ChangedKey& key) const {
  return why_unused_in(inner_, key, false);
}

std::set<SceneUsage::ChangedKey> SceneUsage::changed_keys() const {
  std::set<ChangedKey> keys;
  for (const Use& use : inner_) keys.insert(use.changed.begin(), use.changed.end());
  return keys;
}

}  // namespace geodesic::internal
