#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// Changes to a scene, as a JSON object, and the key that holds them.
struct SceneChanges {
  std::string path;
  std::string json;
};

/// A scene that a style derives from its own, such as that of one layer of a figure.
struct InnerScene {
  SceneSettings scene;
  std::vector<SceneChanges> changes;    ///< They lead to it from the outer scene, in this order.
  std::vector<UnusedKeys> unused_keys;  ///< These are the keys that the style does not read from it.
};

}  // namespace geodesic::internal
