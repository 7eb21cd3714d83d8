// What a layer needs in order to add itself to its panel's content.
#pragma once

#include "geodesic/render/styles/figure/content.h"

namespace geodesic::internal {

Pen styled_pen(const Srgb& color, double points, LineStyle line);

/// Returns a name such as "direct" or "secondary".
std::string name_of_order(int order);

struct LayerCanvas {
  PanelContent& content;
  const PanelJob& panel;
  const LayerJob& job;
  const FigureStyle& style;
  const FigureRun& run;
  std::size_t index;  ///< The layer's place among those of its panel.
  Box view = view_of(job.world.camera, style.aspect);

  void add(Curve curve) { content.items.emplace_back(std::move(curve)); }
  /// Adds the one curve of a plot's layer.
  void add_plot(const LineLayer& layer, const Polyline& points, const char* name);
  /// Returns the scale's index in the panel, or nothing if it has no colour map.
  std::optional<std::size_t> add_color_scale(ColorScale scale);
  void warn(const std::string& text) const { run.warnings.push_back(job.place + ": " + text); }

  /// `hue` and `pattern` pick the colour and the dashes that the layer leaves to `auto`.
  Pen pen_of(const LineLayer& layer, std::size_t hue, int pattern) const;
  /// Returns the layer's pen, and adds it to the legend if the layer has a legend entry.
  Pen begin(const LineLayer& layer, std::size_t hue, int pattern, double marker_radius = 0);

  /// Returns the panel's beam, or else that of the layer's disk. The panel then shows its ellipse.
  std::optional<Beam> use_beam();
  /// Returns a tracer of the layer's upright_world.
  Tracer upright_tracer() const;
};

}  // namespace geodesic::internal
