#include "geodesic/scene/captions.h"

#include <regex>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

/// Formats the value of the key at `path`, if there is one. Animated numbers always get two decimals.
std::optional<std::string> value_text(const std::string& path, SceneSettings& scene) {
  const std::vector<std::string> keys = split(path, '.');
  const std::vector<Section> sections = sections_of(scene);
  const Section* section = find_by_key(sections, keys[0]);
  const Json values = section == nullptr ? Json() : json_of(*section);
  const Json* value = &values;
  for (const std::string& key : std::span(keys).subspan(1)) {
    const auto index = static_cast<std::size_t>(std::min(parse_number(key).value_or(1e9), 1e9));
    if (value->is_array() ? index >= value->size() : !value->contains(key)) return std::nullopt;
    value = value->is_array() ? &(*value)[index] : &(*value)[key];
  }
  const auto changes_it = [&](const Track& track) { return track->changes(path); };
  const bool is_animated =
      path == "animation.time" || std::ranges::any_of(scene.animation.tracks, changes_it);
  if (is_animated && value->is_number()) return fmt::format("{:.2f}", value->get<double>());
  return value->is_string() ? value->get<std::string>() : value->dump();
}

/// Fills in the placeholders of `text`. `unknown` gives the replacement for one that names no key.
std::string with_values(const std::string& text, SceneSettings& scene,
                        std::string (*unknown)(const std::string& path)) {
  static const std::regex kPlaceholder(R"(\{([a-z_]+(\.[a-z_0-9]+)+)\})");
  std::string result;
  auto rest = text.cbegin();
  for (std::smatch placeholder; std::regex_search(rest, text.cend(), placeholder, kPlaceholder);
       rest = placeholder[0].second) {
    const std::optional<std::string> value = value_text(placeholder.str(1), scene);
    result += placeholder.prefix().str() + (value ? *value : unknown(placeholder.str(1)));
  }
  return result.append(rest, text.cend());
}

std::string expand_caption(const std::string& text, SceneSettings& scene) {
  if (text.find('\n') != std::string::npos) throw Error("a caption is one line; add another for the next");
  return with_values(text, scene, [](const std::string& path) -> std::string {
    throw Error("the scene has no key {}", path);
  });
}

}  // namespace

std::optional<Conflict> expand_captions(SceneSettings& scene) {
  if (!scene.style->info().has_post_processing) return std::nullopt;
  for (std::size_t i = 0; i < scene.post.captions.size(); ++i) {
    try {
      scene.post.captions[i].expanded_text = expand_caption(scene.post.captions[i].text, scene);
    } catch (const Error& error) {
      return Conflict{fmt::format("finish.captions.{}.text", i), error.what()};
    }
  }
  return std::nullopt;
}

std::string expand_title(const std::string& title, SceneSettings scene) {
  return with_values(title, scene, [](const std::string& path) { return '{' + path + '}'; });
}

}  // namespace geodesic::internal
