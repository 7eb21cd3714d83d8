#include "geodesic/render/camera/distant_camera.h"

namespace geodesic::internal {

FieldTable DistantCamera::fields() {
  return {
      inclination_field(),
      field("field_width", field_width, {.unit = "M", .range = {1e-9, 1e7}, .help = "Width of the picture."}),
      field("center", center,
            {.unit = "M",
             .range = {-1e7, 1e7},
             .help = "[x, y] of the picture's centre; the hole is at [0, 0]."}),
      angle_field("azimuth", azimuth, "The camera's angle φ around the spin axis."),
      angle_field("hole_tilt", hole_tilt, "Turns the hole and its disk anticlockwise."),
      field("position_angle", position_angle,
            {.unit = "degrees",
             .range = {-360, 360},

             .help = "Where the spin axis points on the sky, east of north. North is up and east is left. "
                     "Any hole_tilt adds to it."})};
}

Observer DistantCamera::observer(double /*spin*/) const { return distant_observer(inclination); }

Frame DistantCamera::frame(int width, int height) const {
  const double shape = static_cast<double>(height) / width;
  return {width, height, {center[0], center[1]}, field_width / width, {field_width, field_width * shape}};
}

GEODESIC_DEFINE_KIND(DistantCamera)

}  // namespace geodesic::internal
