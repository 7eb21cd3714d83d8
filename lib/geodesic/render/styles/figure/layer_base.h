// What all the kinds of layer in a figure have in common.
#pragma once

#include "geodesic/base/color/colormap.h"
#include "geodesic/base/core/conflict.h"
#include "geodesic/base/core/section.h"
#include "geodesic/base/files/asset.h"
#include "geodesic/physics/emitters/disk.h"

namespace geodesic::internal {

/// The label that stands for an axis's own.
inline constexpr const char* kAutomaticLabel = "auto";

/// What a panel's axes measure. All layers of a panel must agree on it, and a layer of points fits any.
/// Points alone make a `data` plot if the panel chooses a scale or a label.
enum class AxisKind {
  any,
  sky,
  side,
  top,
  flux_profile,
  deflection,
  line_profile,
  spectrum,
  light_curve,
  stokes_plane,
  data,
  waveform,
  orbits_top,
  orbits_side
};

struct AxisTraits {
  bool is_plot;  ///< Whether the axes follow the curves, and not the camera.
  bool x_may_be_log, y_may_be_log;
};

AxisTraits traits_of(AxisKind kind);

/// What a layer needs of its scene.
struct LayerRequirements {
  bool exact_distant_view = true;  ///< A distant camera and the reference solver.
  bool disk = false;
  bool system = false;
  bool single_hole = false;  ///< An exact distant view implies this.
  bool hot_spots = false;
  bool distant_camera = false;  ///< An exact distant view implies this too.
  bool janskys = false;
  bool polarized_light = false;
  bool mass = false;
  bool period = false;  ///< A hot spot or a series of dumps, to tell how long a time is to be shown.
};

/// The base of every layer. A layer that has files or checks hides these functions with its own, whose keys
/// are relative to the layer. Each layer also has `kRequirements`, or else `requirements(disk)` if they
/// depend on its keys.
struct LayerBase {
  std::string scene = "{}";  ///< Changes to the panel's scene, as JSON.

  static std::vector<AssetUse> assets() { return {}; }
  static std::optional<Conflict> conflict() { return std::nullopt; }
  /// Whether the panel's beam blurs the layer.
  static bool takes_beam() { return false; }
  /// Names the units that the layer has chosen for a plot's axes.
  static std::string axis_units(const DiskInfo& /*disk*/) { return ""; }
  /// The keys that hold text to draw, with their values.
  static std::vector<std::pair<std::string, std::string>> texts() { return {}; }
};

enum class LineStyle { automatic, solid, dashed, dotted, dash_dot };
enum class ShadowFill { hatched, grey, solid, none };
/// The plane on which paths are projected: x-z for `side`, and x-y for `top`.
enum class ViewPlane { side, top };

/// The base of the layers that draw lines.
struct LineLayer : LayerBase {
  std::string legend;
  std::string color = "auto";
  LineStyle line = LineStyle::automatic;
  double line_width = 0.6;

  /// Returns a layer's own keys followed by those that all line layers share.
  FieldTable with_line_fields(FieldTable own);
  std::vector<std::pair<std::string, std::string>> texts() const { return {{"legend", legend}}; }
};

/// The keys that several kinds of layer have.
Field layer_scene_field(std::string& scene);
/// `colormap` is null for the word "none", which is offered if `may_be_none`.
Field colormap_field(const Colormap*& colormap, bool may_be_none, const char* help);
Field resolution_field(int& resolution);

}  // namespace geodesic::internal
