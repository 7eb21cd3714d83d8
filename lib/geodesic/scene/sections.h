#pragma once

#include "geodesic/scene/settings.h"

namespace geodesic::internal {

/// A top-level key of a scene, bound to the struct that holds its fields.
struct Section {
  /// One value of the section's `type`. A section without a `type` has one kind, with no name.
  struct Kind {
    std::string name;
    std::string help;
    /// Makes the section this kind, at its defaults.
    std::function<FieldTable()> reset;
  };

  std::string key;
  std::string help;
  std::vector<Kind> kinds;  ///< The first is the default.
  std::size_t current_kind = 0;
  std::function<FieldTable()> current_fields;

  bool has_type() const { return !kinds.front().name.empty(); }

  /// Null if there is none of that name.
  const Kind* find_kind(std::string_view name) const;
};

std::vector<Section> sections_of(SceneSettings& scene);

/// Null if there is none with that key.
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
