// The scenes of a figure's panels and layers.
#pragma once

#include <filesystem>

#include "geodesic/scene/conflicts.h"

namespace geodesic::internal {

struct LayerScene {
  Layer layer;
  SceneSettings scene;
  std::string path;
};

struct PanelScene {
  Panel panel;
  SceneSettings scene;
  std::vector<LayerScene> layers;
};

/// For a scene whose style is a figure. Below it, the style is flux unless a layer's scene says otherwise.
std::vector<PanelScene> panel_scenes(const SceneSettings& scene);

/// Reads the files that a figure's layers name, relative to `folder`, and checks its panels.
std::optional<Conflict> prepare_figure(SceneSettings& scene, const std::filesystem::path& folder);
/// The checks alone.
std::optional<Conflict> figure_conflict(const SceneSettings& scene);

}  // namespace geodesic::internal
