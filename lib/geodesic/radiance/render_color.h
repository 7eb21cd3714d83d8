#pragma once

#include "geodesic/core/progress.h"
#include "geodesic/radiance/color_style.h"
#include "geodesic/render/image_settings.h"
#include "geodesic/render/tracer.h"
#include "geodesic/sky/paint.h"

namespace geodesic::internal {

struct ColorJob {
  const ColorStyle& style;
  const SkySettings& sky;
  const ImageSettings& image;
  PictureReader read_picture;
};

/// With its passes and data channels.
Image render_color(const ColorJob& job, const Tracer& tracer, Stage stage);

}  // namespace geodesic::internal
