// Says whether a key has an effect anywhere in a render: at any value of the tracks, and in any inner scene.
#pragma once

#include <set>

#include "geodesic/render/styles/inner_scene.h"
#include "geodesic/scene/key_usage.h"

namespace geodesic::internal {

class SceneUsage {
 public:
  /// A key that the changes of an inner scene give a value.
  struct ChangedKey {
    std::string changes;  ///< The key that holds the changes.
    std::string path;     ///< It counts from the top of the inner scene.

    auto operator<=>(const ChangedKey&) const = default;
  };

  /// `request_rules` are those that follow from the outputs and flags of the run.
  SceneUsage(const SceneSettings& scene, const std::vector<UnusedKeys>& request_rules);

  /// Returns why the scene's key has no effect, or nothing if it may have one.
  std::optional<std::string> why_unused(const std::string& path, bool is_set) const;
  std::optional<std::string> why_unused(const ChangedKey& key) const;

  std::set<ChangedKey> changed_keys() const;

 private:
  /// One scene at one value of the tracks.
  struct Use {
    KeyUsage keys;
    std::vector<ChangedKey> changed;   ///< A later one overrides an earlier one.
    std::vector<std::string> changes;  ///< The keys of all the changes that lead to it.

    /// Returns the key of the changes that give `path` its value, or "" if the outer scene does.
    std::string source_of(const std::string& path) const;
  };

  static std::vector<Use> uses_of(const std::vector<InnerScene>& scenes, const std::vector<Track>& tracks,
                                  const std::vector<UnusedKeys>& request_rules);
  static std::optional<std::string> why_unused_in(const std::vector<Use>& uses, const ChangedKey& key,
                                                  bool is_set);

  std::vector<Use> own_, inner_;
};

}  // namespace geodesic::internal
