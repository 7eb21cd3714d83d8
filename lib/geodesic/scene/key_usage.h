// Says which keys of a scene cannot change its render, and why.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Whether `path` is the key `outer`, or lies inside it.
bool is_within(const std::string& path, const std::string& outer);

/// The keys that one scene does not use, with its keys as they stand. The reasons come from the field tables,
/// from the style, and from the rules between sections in key_usage.cpp.
class KeyUsage {
 public:
  explicit KeyUsage(const SceneSettings& scene);

  /// Adds a rule that does not follow from the scene, such as one about the formats of the outputs.
  void add(const UnusedKeys& rule);

  /// Returns the rule by which the key, or an object or a list that holds it, has no effect.
  std::optional<UnusedKeys> find(const std::string& path) const;

 private:
  std::multimap<std::string, UnusedKeys> rules_;  ///< Each rule is stored under each of its keys.
};

}  // namespace geodesic::internal
