#pragma once

#include "geodesic/io/output_settings.h"
#include "geodesic/plate/plate_style.h"
#include "geodesic/render/flux_style.h"
#include "geodesic/render/image_settings.h"
#include "geodesic/render/table_style.h"
#include "geodesic/render/tracer.h"

namespace geodesic::internal {

inline constexpr int kSceneVersion = 1;

using Style = std::variant<PlateStyle, FluxStyle, TableStyle>;

/// A scene as plain structs. The default is the plate.
struct SceneSettings {
  World world;
  Style style;
  ImageSettings image;
  OutputSettings output;
};

}  // namespace geodesic::internal
