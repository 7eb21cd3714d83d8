// Each panel of a figure, and each layer in it, may change the figure's scene. This works out those scenes.
#pragma once

#include <filesystem>

#include "geodesic/base/core/error.h"
#include "geodesic/render/styles/figure/figure_style.h"
#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

struct LayerScene {
  Layer layer;
  SceneSettings scene;
  std::string path;  ///< The layer's key in the figure's scene, for messages.
};

struct PanelScene {
  Panel panel;  ///< Its title has its values filled in, and its keys are completed by the figure's.
  SceneSettings scene;
  std::vector<LayerScene> layers = {};
  AxisKind axis_kind = AxisKind::any;
};

/// The error for a panel or a layer that does not suit its scene. `path` is the key that causes it.
class PanelError : public Error {
 public:
  PanelError(std::string key, const std::string& cause) : Error("{}", cause), path(std::move(key)) {}

  std::string path;
};

/// Throws a PanelError if a formula has a mistake, in the title or the labels of the figure or panel at
/// `path`.
void check_formulas(const FigureStyle& style, const std::string& title, const PanelKeys& keys,
                    const std::string& path);

/// Returns the scene of each panel and layer, or throws a PanelError. `style` must be the style of `scene`.
/// The derived scenes have the flux style, unless their changes set another.
std::vector<PanelScene> panel_scenes(const FigureStyle& style, const SceneSettings& scene,
                                     const SceneEditor& editor);

}  // namespace geodesic::internal
