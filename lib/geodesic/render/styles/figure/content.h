// Computes what a figure's panel shows (curves, filled regions and rasters) before it is laid out on the
// page. Coordinates are those of the data. On the sky they are in M, whatever unit the axes are labelled in.
#pragma once

#include "geodesic/base/image/display.h"
#include "geodesic/base/image/drawing.h"
#include "geodesic/physics/nbody/system.h"
#include "geodesic/physics/spacetime/units.h"
#include "geodesic/render/annotations/annotation_settings.h"
#include "geodesic/render/styles/figure/axis.h"
#include "geodesic/render/styles/figure/beam.h"
#include "geodesic/render/styles/figure/figure_style.h"
#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

class LightMeter;

/// A layer and the scene that it shows.
struct LayerJob {
  Layer layer;
  World world;
  PhysicalUnits units;
  std::string place;  ///< The layer's key in the scene, for messages.
  /// Renders the layer's scene in its own style, at the given width and height.
  std::function<std::pair<Image, Display>(int, int)> picture;
  WaveSettings waves = {};
  std::shared_ptr<LightMeter> light = {};  ///< It measures the layer's scene.
  double first_time = 0;                   ///< The time in M that units.mjd stands for.
};

/// A panel, its scene and its layers.
struct PanelJob {
  Panel panel;
  World world;
  PhysicalUnits units;
  AxisKind axis_kind = AxisKind::sky;
  AnnotationSettings annotations = {};
  std::vector<LayerJob> layers = {};
};

/// Identifies a curve in the figure's CSV table. A curve with no quantity is left out of the table.
struct CurveName {
  std::string quantity = {};
  std::optional<double> level = {};
  std::optional<int> order = {};
};

/// A line through points, with optional markers. A pen of zero width draws no line.
struct Curve {
  Polyline points;
  Pen pen;
  CurveName name = {};
  std::string label = {};
  double marker_radius = 0;  ///< The radius in millimetres of the disc that is drawn on each point.
  /// If it has one of its panel's colour scales, that replaces the pen's colour by the one for `color_value`.
  std::optional<std::size_t> color_scale = {};
  double color_value = 0;
  bool has_dark_edge = false;  ///< It keeps a light line visible on the bright parts of a raster.
};

struct ErrorBars {
  std::vector<Polyline> lines;
  Pen pen;
};

/// An arrowhead whose size follows the width of its pen.
struct Arrowhead {
  Point center;
  Point direction;
  Pen pen;
};

/// A text that stands beside a point, wherever there is most room.
struct Annotation {
  Point point;
  std::string text;
  Srgb color;
};

/// What a colour scale is for. A panel has at most one bar for each.
enum class ColorRole { raster, polarization, time };

/// A mapping from values to colours.
struct ColorScale {
  ColorRole role;
  std::string quantity;  ///< Scales can share a bar only if this is the same.
  const Colormap* colormap;
  Axis axis;
  bool has_bar = true;
};

/// An area that is filled or hatched.
struct Region {
  std::vector<Polyline> outlines;
  Srgb color = kBlack;
  bool hatched = false;
};

/// The pixels of a raster layer.
struct Raster {
  const LayerJob* job;
  Box view;  ///< The part of the sky that it covers; `top` is the larger y.
  double aspect;
  std::optional<Beam> beam;
  std::optional<std::size_t> color_scale;  ///< A picture has none.
  Bitmap bitmap = {};
  std::vector<float> values = {};  ///< The channel's value at each pixel, or NaN where it has none.

  const RasterLayer& layer() const { return std::get<RasterLayer>(job->layer); }
  /// Whether its light comes from the meter, and is not traced at its dpi.
  bool is_measured() const { return beam || layer().quantity(job->world.disk->info()) != nullptr; }
};

using PanelItem = std::variant<Curve, Region, Raster, ErrorBars, Arrowhead, Annotation>;

/// The items that one layer has added to its panel.
struct LayerItems {
  std::string place;
  std::size_t begin, end;
};

struct LegendEntry {
  std::string text;
  Pen pen;
  double marker_radius = 0;
};

/// Everything that one panel shows. Its items are drawn in order.
struct PanelContent {
  std::string title;
  AxisKind axis_kind = AxisKind::sky;
  Axis x, y;
  Point axis_units_per_data = {1, 1};  ///< The first is negative if x is right ascension.
  bool dark = false;                   ///< Whether lines lie on a dark raster.
  double side_turn = 0;                ///< A view from the side is turned clockwise by this many degrees.
  bool has_zero_lines = false;
  std::optional<Region> background;
  std::vector<PanelItem> items;
  std::vector<LayerItems> layers;
  std::vector<ColorScale> color_scales;
  std::optional<Beam> beam;  ///< The one whose ellipse is shown.
  std::vector<LegendEntry> legend;

  bool is_plot() const { return traits_of(axis_kind).is_plot; }
  /// Converts data coordinates to millimetres on the page, for a panel that is drawn in `box`.
  Point on_page(Point p, const Box& box) const {
    return {box.left + box.width() * x.share(axis_units_per_data.x * p.x),
            box.bottom - box.height() * y.share(axis_units_per_data.y * p.y)};
  }
};

/// Returns a panel's items of one kind, in order. `Kind` must be constant if the panel is.
template <class Kind, class Content>
std::vector<std::reference_wrapper<Kind>> items_of(Content& panel) {
  std::vector<std::reference_wrapper<Kind>> found;
  for (auto& item : panel.items) {
    if (Kind* wanted = std::get_if<std::remove_const_t<Kind>>(&item)) found.emplace_back(*wanted);
  }
  return found;
}

/// How a figure is traced, and where its warnings go.
struct FigureRun {
  Isa isa;
  RayCounts& counts;
  std::vector<std::string>& warnings;
};

/// Computes a panel's content. Rasters are left empty, since their sizes depend on the layout.
PanelContent content_of(const PanelJob& job, const FigureStyle& style, const FigureRun& run);

/// Returns the part of the image plane that a panel of this aspect ratio shows. `top` is the larger y.
Box view_of(const Camera& camera, double aspect);

/// Sets the panel's axes. A plot's axes fit its curves, unless the panel gives limits.
void set_axes(PanelContent& content, const PanelJob& job, const FigureStyle& style);

}  // namespace geodesic::internal
