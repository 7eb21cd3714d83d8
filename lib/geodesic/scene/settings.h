#pragma once

#include "geodesic/figure/figure_style.h"
#include "geodesic/halftone/halftone_settings.h"
#include "geodesic/halftone/print_settings.h"
#include "geodesic/io/output_settings.h"
#include "geodesic/lens/map_style.h"
#include "geodesic/motion/animation.h"
#include "geodesic/nbody/system.h"
#include "geodesic/orrery/overlay.h"
#include "geodesic/plate/plate_style.h"
#include "geodesic/post/finish.h"
#include "geodesic/radiance/color_style.h"
#include "geodesic/render/flux_style.h"
#include "geodesic/render/image_settings.h"
#include "geodesic/render/table_style.h"
#include "geodesic/render/tracer.h"
#include "geodesic/sky/layers.h"
#include "geodesic/spacetime/units.h"

namespace geodesic::internal {

inline constexpr int kSceneVersion = 1;

using Style = std::variant<PlateStyle, FluxStyle, ColorStyle, TableStyle, InverseMapStyle, FigureStyle>;

/// A scene as plain structs. The default is the plate.
struct SceneSettings {
  World world;
  PhysicalUnits units;
  Style style;
  ImageSettings image;
  OutputSettings output;
  Halftone halftone;
  PrintSettings print;
  SkySettings sky;
  Finish finish;
  Animation animation;
  SoundSettings sound;
  SystemSettings system;
  WaveSettings waves;
  OverlaySettings overlay;
  TendexSettings tendex;
  std::filesystem::path folder;  ///< What its paths are relative to.

  /// Whether the picture is the camera's view of the disk's light.
  bool shows_light() const {
    return std::holds_alternative<PlateStyle>(style) || std::holds_alternative<FluxStyle>(style);
  }
  bool has_dots() const {
    return std::holds_alternative<PlateStyle>(style) || toning_of(halftone) != nullptr;
  }
};

}  // namespace geodesic::internal
