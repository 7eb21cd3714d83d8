#pragma once

#include "geodesic/render/drawing/text.h"
#include "geodesic/render/styles/figure/layers.h"
#include "geodesic/render/styles/figure/panel_keys.h"
#include "geodesic/render/styles/style.h"

namespace geodesic::internal {

/// The limits of a plot's axes. A limit that is not set follows the data.
struct AxisLimits {
  std::optional<double> x_min, x_max, y_min, y_max;
};

/// One panel of a figure, as a scene describes it.
struct Panel {
  std::string title;
  std::string scene = "{}";  ///< Changes to the figure's scene, as JSON.
  std::vector<Layer> layers;
  AxisLimits limits;
  PanelKeys keys;

  FieldTable fields();
};

/// A style whose picture is a page for a journal, with axes, curves and rasters. figure.h draws it.
struct FigureStyle final : StyleKind {
  static constexpr const char* kType = "figure";
  static constexpr const char* kHelp =
      "A figure for print: one panel or a grid of them, each a stack of layers. A picture of it is "
      "image.width pixels wide, and as high as its layout needs.";

  /// What is drawn around a panel that is not a plot.
  enum class Axes { ticks, box, none };
  enum class AxisUnit { mass, microarcseconds, ra_dec };

  double width = 88;
  double aspect = 2;
  double font_size = 8;
  Typeface typeface = Typeface::sans;
  bool math = false;
  std::string title;
  std::string page_color = "#ffffff";
  Axes axes = Axes::ticks;
  AxisUnit axis_unit = AxisUnit::mass;
  std::optional<double> scale_bar;
  PanelKeys keys;
  std::vector<Layer> layers = {ShadowLayer(), IsoradialLayer()};
  std::vector<Panel> panels;
  int columns = 2;
  bool letters = true;
  bool shared_axes = true;
  bool shared_color_bar = true;

  FieldTable fields() override;
  StyleInfo info() const override {
    return {.shows_systems = true, .shows_specific_intensity = true, .is_page = true};
  }
  std::vector<AssetUse> assets(SceneSettings& scene) override;
  std::optional<Conflict> conflict(const SceneSettings& scene) const override;
  std::optional<Conflict> nested_conflict(const SceneSettings& scene,
                                          const SceneEditor& editor) const override;
  std::vector<InnerScene> inner_scenes(const SceneSettings& scene, const SceneEditor& editor) const override;
  std::vector<UnusedKeys> unused_keys(const SceneSettings& scene) const override;
  MemoryUse memory_use(const SceneSettings& scene) const override;

  void render(const RenderContext& context, Stage stage, Rendering& result) const override;

  bool in_microarcseconds() const { return axis_unit != AxisUnit::mass; }
  Font font() const { return {font_size * kMillimetresPerPoint, typeface, math}; }
};

}  // namespace geodesic::internal
