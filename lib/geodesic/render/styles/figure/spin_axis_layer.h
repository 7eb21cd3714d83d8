// The layer that shows where the spin axis points.
#pragma once

#include "geodesic/render/styles/figure/layer_base.h"

namespace geodesic::internal {

struct LayerCanvas;

struct SpinAxisLayer : LineLayer {
  static constexpr const char* kType = "spin_axis";
  static constexpr const char* kHelp =
      "An arrow along the spin axis as it lies on the sky, which is also the line of a jet.";
  static constexpr AxisKind kAxisKind = AxisKind::sky;
  static constexpr LayerRequirements kRequirements = {
      .exact_distant_view = false, .single_hole = true, .distant_camera = true};

  double from = 7;
  double to = 10;
  std::string label;

  FieldTable fields();
  std::optional<Conflict> conflict() const;
  std::vector<std::pair<std::string, std::string>> texts() const {
    return {{"legend", legend}, {"label", label}};
  }
};

void add_layer(const SpinAxisLayer& layer, LayerCanvas& canvas);

}  // namespace geodesic::internal
