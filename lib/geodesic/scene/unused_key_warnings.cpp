#include "geodesic/scene/unused_key_warnings.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/key_usage.h"
#include "geodesic/scene/numeric_key.h"
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/scene_editor.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

/// Returns the scene with every key that a track changes at one end of its range.
SceneSettings with_tracks_at(double Range::*end, SceneSettings scene, const std::vector<Track>& tracks) {
  for (const Track& track : tracks) {
    try {
      const NumericKey key(scene, track->key);
      key.set(key.field().info.range.*end);
    } catch (const Error&) {
      continue;  // A panel of a figure may have changed the type of the key's section.
    }
  }
  return scene;
}

/// A key counts as unused only if it is so in each of the scenes, whatever values the tracks give to others.
std::vector<KeyUsage> usages_of(const std::vector<SceneSettings>& scenes, const std::vector<Track>& tracks) {
  std::vector<KeyUsage> usages;
  for (const SceneSettings& scene : scenes) {
    usages.emplace_back(scene);
    if (tracks.empty()) continue;
    usages.emplace_back(with_tracks_at(&Range::min, scene, tracks));
    usages.emplace_back(with_tracks_at(&Range::max, scene, tracks));
  }
  return usages;
}

bool is_within(const std::string& path, const std::string& outer) {
  return (path + '.').starts_with(outer + '.');
}

class UnusedKeyFinder {
 public:
  UnusedKeyFinder(const SceneSettings& scene, const std::vector<UnusedKeys>& request_rules)
      : scene_(scene),
        text_(scene_json(scene)),
        own_(usages_of({scene}, scene.animation.tracks)),
        inner_(usages_of(scene.style->inner_scenes(scene, scene_editor()), scene.animation.tracks)) {
    for (std::vector<KeyUsage>* usages : {&own_, &inner_}) {
      for (KeyUsage& usage : *usages) {
        for (const UnusedKeys& rule : request_rules) usage.add(rule);
      }
    }
  }

  std::vector<std::string> warnings() {
    for (const SetKey& key : scene_.source.set_keys) check_set_key(key);
    for (std::size_t i = 0; i < scene_.animation.tracks.size(); ++i) check_track(i);
    SceneSettings given = with_original_keys(scene_);
    SceneSettings defaults;
    const std::vector<Section> default_sections = sections_of(defaults);
    for (std::size_t i = 0; const Section& section : sections_of(given))
      check_section(section, default_sections[i++], section.key);
    return warnings_;
  }

 private:
  /// A figure passes most sections on to the scenes of its layers.
  const std::vector<KeyUsage>& usages_for(const std::string& path) const {
    const auto holds_path = [&](const char* section) { return is_within(path, section); };
    const bool is_own = std::ranges::any_of(std::array{"style", "animation", "sound", "output"}, holds_path);
    return is_own || inner_.empty() ? own_ : inner_;
  }

  std::optional<std::string> why_unused(const std::string& path, bool is_set) const {
    std::optional<std::string> reason;
    for (const KeyUsage& usage : usages_for(path)) {
      const std::optional<UnusedKeys> rule = usage.find(path);
      if (!rule || (rule->is_only_for_set && !is_set)) return std::nullopt;
      if (!reason) reason = rule->reason;
    }
    // A caption or a title can show the value of any key.
    return text_.find('{' + path) == std::string::npos ? reason : std::nullopt;
  }

  std::optional<std::string> why_value_is_unused(const std::string& path, bool is_set) const {
    const auto replaces_it = [&](const Track& track) {
      return track->replaces_value() && track->key == path;
    };
    if (std::ranges::any_of(scene_.animation.tracks, replaces_it))
      return "a track of animation.tracks overrides it";
    return why_unused(path, is_set);
  }

  void warn(const std::string& place, const std::string& path, const std::string& reason) {
    warnings_.push_back(fmt::format("{}: {} has no effect, because {}", place, printable(path), reason));
    reported_.push_back(path);
  }

  void check_set_key(const SetKey& key) {
    const auto reason =
        scene_.source.place_of(key.path) ? why_value_is_unused(key.path, true) : "a later --set drops it";
    if (reason) warn(key.origin, key.path, *reason);
  }

  void check_track(std::size_t index) {
    const std::string& path = scene_.animation.tracks[index]->key;
    const auto place = scene_.source.place_of(fmt::format("animation.tracks.{}.key", index));
    if (const auto reason = why_unused(path, false); reason && place) warn(*place, path, *reason);
  }

  /// Warns of a key whose value is not the default. Returns whether it has no effect.
  bool check_given_key(const std::string& path) {
    const auto reason = why_value_is_unused(path, false);
    if (!reason) return false;
    const auto overlaps = [&](const std::string& other) {
      return is_within(other, path) || is_within(path, other);
    };
    const auto place = scene_.source.place_of(path);
    if (place && std::ranges::none_of(reported_, overlaps)) warn(*place, path, *reason);
    return true;
  }

  /// `scratch` is another section of the same sort, which is reset to find the defaults.
  void check_section(const Section& section, const Section& scratch, const std::string& path) {
    if (section.current_kind != 0) check_given_key(path_to(path, "type"));
    const FieldTable defaults = scratch.kinds[section.current_kind].reset();
    for (std::size_t i = 0; const Field& field : section.current_fields()) {
      const Field& unchanged = defaults[i++];
      const std::string at = path_to(path, field.key);
      if (json_of(field) == json_of(unchanged) || check_given_key(at) || !field.items) continue;
      for (std::size_t item = 0; item < field.items->size(); ++item)
        check_section(field.items->at(item), field.items->default_item(), path_to(at, std::to_string(item)));
    }
  }

  const SceneSettings& scene_;
  std::string text_;
  std::vector<KeyUsage> own_, inner_;
  std::vector<std::string> warnings_, reported_;
};

}  // namespace

std::vector<std::string> unused_key_warnings(const SceneSettings& scene,
                                             const std::vector<UnusedKeys>& request_rules) {
  return UnusedKeyFinder(scene, request_rules).warnings();
}

}  // namespace geodesic::internal
