// Lists the top-level sections of a scene, and looks up sections and fields by their keys.
#pragma once

#include "geodesic/base/core/section.h"
#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Returns the sections in the order in which they are written. They refer to the members of `scene`,
/// and give lengths in the unit that it has at the time of this call.
std::vector<Section> sections_of(SceneSettings& scene);

/// Returns the item with that key, or null if there is none.
template <class Item>
const Item* find_by_key(const std::vector<Item>& items, std::string_view key) {
  const auto found = std::ranges::find(items, key, &Item::key);
  return found == items.end() ? nullptr : &*found;
}

template <class Item>
std::vector<std::string> keys_of(const std::vector<Item>& items) {
  std::vector<std::string> keys(items.size());
  std::ranges::transform(items, keys.begin(), &Item::key);
  return keys;
}

}  // namespace geodesic::internal
