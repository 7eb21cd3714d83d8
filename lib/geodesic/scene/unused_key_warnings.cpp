#include "geodesic/scene/unused_key_warnings.h"

#include <fmt/core.h>

#include "geodesic/base/core/text.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/scene_at_time.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/scene_usage.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

bool keys_overlap(const std::string& a, const std::string& b) { return is_within(a, b) || is_within(b, a); }

class UnusedKeyFinder {
 public:
  UnusedKeyFinder(const SceneSettings& scene, const std::vector<UnusedKeys>& request_rules)
      : scene_(scene), text_(scene_json(scene)), usage_(scene, request_rules) {}

  std::vector<std::string> warnings() {
    for (const SetKey& key : scene_.source.set_keys) check_set_key(key);
    for (std::size_t i = 0; i < scene_.animation.tracks.size(); ++i) check_track(i);
    SceneSettings given = with_original_keys(scene_);
    SceneSettings defaults;
    defaults.units.length = given.units.length;
    const std::vector<Section> default_sections = sections_of(defaults);
    for (std::size_t i = 0; const Section& section : sections_of(given))
      check_section(section, default_sections[i++], section.key);
    for (const SceneUsage::ChangedKey& key : usage_.changed_keys()) check_changed_key(key);
    return warnings_;
  }

 private:
  /// A caption or a title can show the value of any key.
  bool is_quoted(const std::string& path) const { return text_.find('{' + path) != std::string::npos; }

  std::optional<std::string> why_unused(const std::string& path, bool is_set) const {
    return is_quoted(path) ? std::nullopt : usage_.why_unused(path, is_set);
  }

  std::optional<std::string> why_value_is_unused(const std::string& path, bool is_set) const {
    const auto replaces_it = [&](const Track& track) {
      return track->replaces_value() && track->changes(path);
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
    const auto place = scene_.source.place_of(fmt::format("animation.tracks.{}.key", index));
    if (!place) return;
    const std::string path = scene_.animation.tracks[index]->keys().front();
    if (const auto reason = why_unused(path, false)) warn(*place, path, *reason);
  }

  void check_changed_key(const SceneUsage::ChangedKey& key) {
    const std::string path = path_to(key.changes, key.path);
    const auto place = scene_.source.place_of(path);
    if (const auto reason = usage_.why_unused(key); reason && place && !is_quoted(key.path))
      warn(*place, path, *reason);
  }

  /// Warns of a key whose value is not the default. Returns whether it has no effect.
  bool check_given_key(const std::string& path) {
    const auto reason = why_value_is_unused(path, false);
    if (!reason) return false;
    const auto place = scene_.source.place_of(path);
    if (place && std::ranges::none_of(reported_, std::bind_front(keys_overlap, path)))
      warn(*place, path, *reason);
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
  SceneUsage usage_;
  std::vector<std::string> warnings_, reported_;
};

}  // namespace

std::vector<std::string> unused_key_warnings(const SceneSettings& scene,
                                             const std::vector<UnusedKeys>& request_rules) {
  return UnusedKeyFinder(scene, request_rules).warnings();
}

}  // namespace geodesic::internal
