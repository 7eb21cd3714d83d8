// The layer that shows how the light of each part of the disk reaches the camera.
#pragma once

#include "geodesic/render/styles/figure/layer_base.h"

namespace geodesic::internal {

struct LayerCanvas;

struct LightPathsLayer : LayerBase {
  static constexpr const char* kType = "light_paths";
  static constexpr const char* kHelp =
      "The light that forms the picture's central column, from the side and in the colours of a chequered "
      "disk. The camera "
      "is to the right, so each path ends at the height where the picture shows it.";
  static constexpr AxisKind kAxisKind = AxisKind::side;
  static constexpr LayerRequirements kRequirements = {.disk = true};

  int count = 4;
  int max_order = 1;
  double line_width = 0.8;
  std::string background = "#18223c";

  FieldTable fields();
};

void add_layer(const LightPathsLayer& layer, LayerCanvas& canvas);

}  // namespace geodesic::internal
