#pragma once

#include "geodesic/figure/figure_style.h"
#include "geodesic/io/output_settings.h"
#include "geodesic/plate/plate_style.h"
#include "geodesic/render/flux_style.h"
#include "geodesic/render/image_settings.h"
#include "geodesic/render/table_style.h"
#include "geodesic/render/tracer.h"
#include "geodesic/spacetime/units.h"

namespace geodesic::internal {

inline constexpr int kSceneVersion = 1;

using Style = std::variant<PlateStyle, FluxStyle, TableStyle, FigureStyle>;

/// A scene as plain structs. The default is the plate.
struct SceneSettings {
  World world;
  PhysicalUnits units;
  Style style;
  ImageSettings image;
  OutputSettings output;
};

}  // namespace geodesic::internal
