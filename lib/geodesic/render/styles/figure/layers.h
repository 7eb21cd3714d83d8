// The kinds of layer that a figure's panel can show, with the scene keys of each. content.h computes them.
#pragma once

#include "geodesic/base/math/point.h"
#include "geodesic/render/styles/figure/light_paths_layer.h"
#include "geodesic/render/styles/figure/polarization_layer.h"
#include "geodesic/render/styles/figure/raster_layer.h"
#include "geodesic/render/styles/figure/series_layers.h"
#include "geodesic/render/styles/figure/spin_axis_layer.h"

namespace geodesic::internal {

/// Returns the radius for an entry of a list of radii, which is a number or horizon, isco or infinity.
double radius_of(double level, double spin);

struct IsoradialLayer : LineLayer {
  static constexpr const char* kType = "isoradials";
  static constexpr const char* kHelp =
      "Images of circles in the equatorial plane, whether or not the disk is there or hides them.";
  static constexpr AxisKind kAxisKind = AxisKind::sky;
  static constexpr LayerRequirements kRequirements = {};

  std::vector<double> levels = {10, 20, 30};
  int order = 0;
  bool labels = true;

  FieldTable fields();
};

struct IsophoteLayer : LineLayer {
  static constexpr const char* kType = "isophotes";
  static constexpr const char* kHelp = "Curves of equal observed flux, on one image of the disk.";
  static constexpr AxisKind kAxisKind = AxisKind::sky;
  static constexpr LayerRequirements kRequirements = {.disk = true};

  std::vector<double> levels = {0.1, 0.3, 1};
  int order = 0;
  bool labels = true;

  FieldTable fields();
};

struct RedshiftLayer : LineLayer {
  static constexpr const char* kType = "redshift";
  static constexpr const char* kHelp = "Curves of equal redshift z = 1/g − 1, on one image of the disk.";
  static constexpr AxisKind kAxisKind = AxisKind::sky;
  static constexpr LayerRequirements kRequirements = {.disk = true};

  std::vector<double> levels = {-0.1, 0, 0.1, 0.2};
  int order = 0;
  bool labels = true;

  FieldTable fields();
};

struct ShadowLayer : LineLayer {
  static constexpr const char* kType = "shadow";
  static constexpr const char* kHelp = "The analytic edge of the shadow.";
  static constexpr AxisKind kAxisKind = AxisKind::sky;
  static constexpr LayerRequirements kRequirements = {};

  ShadowFill fill = ShadowFill::hatched;

  FieldTable fields();
};

struct PointsLayer : LineLayer {
  static constexpr const char* kType = "points";
  static constexpr const char* kHelp =
      "Your own points or line, from two columns of a CSV file, in the units of the axes without any prefix.";
  static constexpr AxisKind kAxisKind = AxisKind::any;
  static constexpr LayerRequirements kRequirements = {.exact_distant_view = false};

  Asset table;
  std::string x_column = "x";
  std::string y_column = "y";
  std::string x_error_column;
  std::string y_error_column;
  bool joined = false;
  double marker_size = 3;
  std::vector<Point> points;  ///< They are loaded from the file when the scene is read.
  std::vector<Point> errors;  ///< There is one for each point if an error column is named.

  FieldTable fields();
  std::vector<AssetUse> assets();
};

struct RaysLayer : LineLayer {
  static constexpr const char* kType = "rays";
  static constexpr const char* kHelp =
      "Paths of light with the horizon, the photon orbit, the ISCO and the disk. The camera's field_width "
      "and center frame the view.";
  static constexpr LayerRequirements kRequirements = {};

  ViewPlane view = ViewPlane::side;
  std::vector<double> radii = {10};
  int max_order = 1;
  std::vector<double> offsets;

  FieldTable fields();
};

struct FluxProfileLayer : LineLayer {
  static constexpr const char* kType = "flux_profile";
  static constexpr const char* kHelp = "A plot of the disk's emitted flux against radius.";
  static constexpr AxisKind kAxisKind = AxisKind::flux_profile;
  static constexpr LayerRequirements kRequirements = {.exact_distant_view = false, .disk = true};

  FieldTable fields() { return with_line_fields({}); }
};

struct DeflectionLayer : LineLayer {
  static constexpr const char* kType = "deflection";
  static constexpr const char* kHelp =
      "A plot of the bending of equatorial rays against their impact parameter.";
  static constexpr AxisKind kAxisKind = AxisKind::deflection;
  static constexpr LayerRequirements kRequirements = {.exact_distant_view = false, .single_hole = true};

  enum class Sense { prograde, retrograde };

  double max_b = 20;
  Sense sense = Sense::prograde;

  FieldTable fields();
};

struct LineProfileLayer : LineLayer {
  static constexpr const char* kType = "line_profile";
  static constexpr const char* kHelp =
      "A plot of an emission line as the disk broadens it: energy flux per unit of g, with area 1.";
  static constexpr AxisKind kAxisKind = AxisKind::line_profile;
  static constexpr LayerRequirements kRequirements = {.disk = true};

  double emissivity_index = 3;
  int bins = 200;
  int max_order = 0;
  int samples = 512;

  FieldTable fields();
};

struct SpectrumLayer : LineLayer {
  static constexpr const char* kType = "spectrum";
  static constexpr const char* kHelp =
      "A plot of the disk's multi-colour blackbody spectrum: νF_ν over the bolometric flux.";
  static constexpr AxisKind kAxisKind = AxisKind::spectrum;
  static constexpr LayerRequirements kRequirements = {.disk = true};

  std::optional<double> peak_temperature;
  int max_order = 0;
  int samples = 256;

  FieldTable fields();
};

/// The base of the layers that plot a system of several bodies over an interval of time.
struct SystemLayer : LineLayer {
  static constexpr LayerRequirements kRequirements = {.exact_distant_view = false, .system = true};

  double from = 0;
  std::optional<double> to;

  /// Returns a layer's own keys followed by `from`, `to` and those of a line layer.
  FieldTable with_times(FieldTable own);
};

struct WaveformLayer : SystemLayer {
  static constexpr const char* kType = "waveform";
  static constexpr const char* kHelp =
      "A plot of a system's h₊ and h×, as the observer of `waves` receives them.";
  static constexpr AxisKind kAxisKind = AxisKind::waveform;

  FieldTable fields() { return with_times({}); }
};

struct OrbitsLayer : SystemLayer {
  static constexpr const char* kType = "orbits";
  static constexpr const char* kHelp =
      "The paths of a system's bodies, and its debris at the end, on axes of equal scale.";

  ViewPlane view = ViewPlane::top;
  bool plunge = false;
  bool body_legend = false;

  FieldTable fields();
};

using Layer = std::variant<IsoradialLayer, IsophoteLayer, RedshiftLayer, ShadowLayer, RasterLayer,
                           PointsLayer, RaysLayer, FluxProfileLayer, DeflectionLayer, LineProfileLayer,
                           SpectrumLayer, LightCurveLayer, WaveformLayer, OrbitsLayer, PolarizationLayer,
                           CentroidLayer, StokesLoopLayer, SpinAxisLayer, LightPathsLayer>;

AxisKind axis_kind_of(const Layer& layer);
inline std::string changes_of(const Layer& layer) {
  return std::visit([](const LayerBase& kind) { return kind.scene; }, layer);
}
inline bool takes_beam(const Layer& layer) {
  return std::visit([](const auto& kind) { return kind.takes_beam(); }, layer);
}
LayerRequirements requirements_of(const Layer& layer, const DiskInfo& disk);

}  // namespace geodesic::internal
