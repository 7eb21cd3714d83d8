// The layer of polarisation ticks.
#pragma once

#include "geodesic/render/styles/figure/layer_base.h"

namespace geodesic::internal {

struct LayerCanvas;

struct PolarizationLayer : LineLayer {
  static constexpr const char* kType = "polarization";
  static constexpr const char* kHelp = "Ticks that show the direction of linear polarisation on a grid.";
  static constexpr AxisKind kAxisKind = AxisKind::sky;
  static constexpr LayerRequirements kRequirements = {.janskys = true, .polarized_light = true};

  enum class Direction { electric, magnetic };
  enum class Length { polarized_intensity, uniform };

  int count = 24;
  Direction direction = Direction::electric;
  Length length = Length::polarized_intensity;
  double min_intensity = 0.1;
  double min_polarized = 0.2;
  const Colormap* colormap = nullptr;
  std::optional<double> max_fraction;
  int resolution = 256;

  FieldTable fields();
  static bool takes_beam() { return true; }
};

void add_layer(const PolarizationLayer& layer, LayerCanvas& canvas);

}  // namespace geodesic::internal
