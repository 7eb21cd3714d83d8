#pragma once

#include "geodesic/image/image.h"
#include "geodesic/plate/dots.h"
#include "geodesic/render/image_settings.h"

namespace geodesic::internal {

struct Plate {
  Image image;            ///< With its data channels.
  std::vector<Dot> dots;  ///< Those whose centres are in the frame.
};

Plate render_plate(const PlateStyle& style, const Tracer& tracer, const ImageSettings& settings, Stage stage);

/// id,order,x,y,radius,azimuth
std::string dots_csv(const std::vector<Dot>& dots);

}  // namespace geodesic::internal
