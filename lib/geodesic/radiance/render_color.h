#pragma once

#include "geodesic/core/progress.h"
#include "geodesic/radiance/color_style.h"
#include "geodesic/radiance/shading.h"
#include "geodesic/render/image_settings.h"
#include "geodesic/render/tiles.h"
#include "geodesic/sky/paint.h"

namespace geodesic::internal {

struct ColorJob {
  const ColorStyle& style;
  const SkySettings& sky;
  const ImageSettings& image;
  PictureReader read_picture;
  /// Draws over a tile of the whole picture, if given.
  std::function<void(const Tile&, std::span<Light>)> decorate = {};
};

/// With its passes and data channels.
Image render_color(const ColorJob& job, const Tracer& tracer, Stage stage);

}  // namespace geodesic::internal
