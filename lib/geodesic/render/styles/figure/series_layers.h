// The layers that show how light changes with time: light curves, the centroid, and Q-U loops.
// series_curves.cpp draws them.
#pragma once

#include "geodesic/render/styles/figure/layer_base.h"

namespace geodesic::internal {

struct LayerCanvas;
struct World;

/// A unit in which a figure gives times.
struct TimeUnit {
  enum class Kind { mass, physical, date };

  const char* name;
  Kind kind;
  double seconds = 0;  ///< The length of a physical unit.
};

/// The first is M.
std::span<const TimeUnit> time_units();

/// The base of the layers that follow a source's light through time.
struct SeriesLayer : LineLayer {
  double start = 0;
  double orbits = 1;
  std::optional<double> duration;
  const TimeUnit* time_unit = time_units().data();
  int steps = 48;
  int resolution = 96;

  /// Returns `count` + 1 even times in M. Without a duration, the disk must have a hot spot.
  std::vector<double> times(const World& world, int count) const;
  /// Returns the keys above, followed by a layer's own and those of a line layer.
  FieldTable with_series_fields(const FieldTable& own);
  LayerRequirements series_requirements() const;
};

struct LightCurveLayer : SeriesLayer {
  static constexpr const char* kType = "light_curve";
  static constexpr const char* kHelp =
      "A plot of flux against time: that of a thin disk's hot spots in each image order, or all the light in "
      "janskys.";
  static constexpr AxisKind kAxisKind = AxisKind::light_curve;

  enum class FluxUnit { automatic, peak_flux, jansky };

  FluxUnit flux_unit = FluxUnit::automatic;
  std::vector<std::string> stokes = {"I"};
  int samples = 600;
  int max_order = 1;
  bool by_order = true;

  LightCurveLayer() { orbits = 2; }

  bool is_in_janskys(const DiskInfo& disk) const;

  FieldTable fields();
  LayerRequirements requirements(const DiskInfo& disk) const;
  std::string axis_units(const DiskInfo& disk) const;
};

/// The base of the layers that draw a path, and mark times along it.
struct TimedPathLayer : SeriesLayer {
  int marks = 6;
  bool labels = true;
  const Colormap* colormap = nullptr;

  FieldTable with_path_fields(const FieldTable& own);
};

struct CentroidLayer : TimedPathLayer {
  static constexpr const char* kType = "centroid";
  static constexpr const char* kHelp = "The path of the centre of light on the sky.";
  static constexpr AxisKind kAxisKind = AxisKind::sky;

  FieldTable fields() { return with_path_fields({}); }
  LayerRequirements requirements(const DiskInfo& /*disk*/) const { return series_requirements(); }
};

struct StokesLoopLayer : TimedPathLayer {
  static constexpr const char* kType = "qu_loop";
  static constexpr const char* kHelp = "A plot of the whole picture's Stokes U against its Q, through time.";
  static constexpr AxisKind kAxisKind = AxisKind::stokes_plane;

  bool normalized = false;

  FieldTable fields();
  LayerRequirements requirements(const DiskInfo& disk) const;
  std::string axis_units(const DiskInfo& /*disk*/) const { return normalized ? "fraction" : "Jy"; }
};

void add_layer(const LightCurveLayer& layer, LayerCanvas& canvas);
void add_layer(const CentroidLayer& layer, LayerCanvas& canvas);
void add_layer(const StokesLoopLayer& layer, LayerCanvas& canvas);

}  // namespace geodesic::internal
