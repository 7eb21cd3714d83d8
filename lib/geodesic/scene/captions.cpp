#include "geodesic/scene/captions.h"

#include <regex>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/derived_values.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

std::string derived_text(const std::string& name, SceneSettings& scene) {
  if (name == "unit") return scene.units.length == LengthUnit::mass ? "𝑀" : "𝑟_{s}";
  const auto found = std::ranges::find(derived_values(), name, &DerivedValue::name);
  if (found == derived_values().end())
    throw Error("there is no derived value {}; there are unit, {}", in_quotes(name),
                listed(names_in(derived_values()), "and"));
  scene.quotes_units = scene.quotes_units || found->has_physical_unit;
  return rounded_for_caption(found->of(scene));
}

/// Formats the value of the key at `path`, if there is one. Animated numbers always get two decimals.
std::optional<std::string> value_text(const std::string& path, SceneSettings& scene) {
  const std::vector<std::string> keys = split(path, '.');
  if (keys[0] == "derived") return derived_text(path.substr(keys[0].size() + 1), scene);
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
  static const std::regex kPlaceholder(R"(\{(derived\.\w+|[a-z_]+(\.[a-z_0-9]+)+)\})");
  std::string result;
  auto rest = text.cbegin();
  for (std::smatch placeholder; std::regex_search(rest, text.cend(), placeholder, kPlaceholder);
       rest = placeholder[0].second) {
    const std::optional<std::string> value = value_text(placeholder.str(1), scene);
    result += placeholder.prefix().str() + (value ? *value : unknown(placeholder.str(1)));
  }
  return result.append(rest, text.cend());
}

std::string refuse_key(const std::string& path) { throw Error("the scene has no key {}", path); }

std::optional<Conflict> expand_text(const std::string& key, const std::string& text, SceneSettings& scene,
                                    std::string& expanded) {
  try {
    expanded = with_values(text, scene, refuse_key);
    return std::nullopt;
  } catch (const Error& error) {
    return Conflict{key, error.what()};
  }
}

}  // namespace

std::optional<Conflict> expand_captions(SceneSettings& scene) {
  for (const auto& [key, text] : scene.annotations.texts()) {
    if (auto conflict = expand_text("annotations." + key, text->given, scene, text->expanded))
      return conflict;
  }
  if (!scene.style->info().has_post_processing) return std::nullopt;
  for (std::size_t i = 0; Caption & caption : scene.post.captions) {
    const std::string key = fmt::format("finish.captions.{}.text", i++);
    if (caption.text.find('\n') != std::string::npos)
      return Conflict{key, "a caption is one line; add another for the next"};
    if (auto conflict = expand_text(key, caption.text, scene, caption.expanded_text)) return conflict;
  }
  return std::nullopt;
}

std::string expand_title(const std::string& title, SceneSettings scene) {
  return with_values(title, scene, [](const std::string& path) { return '{' + path + '}'; });
}

}  // namespace geodesic::internal
