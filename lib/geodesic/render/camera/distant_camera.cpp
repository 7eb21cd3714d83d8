#include "geodesic/render/camera/distant_camera.h"

#include <algorithm>

namespace geodesic::internal {

FieldTable DistantCamera::fields() {
  return {
      inclination_field(),
      field("field_width", field_width, {.unit = "M", .range = {1e-9, 1e7}, .help = "Width of the picture."}),
      field("center", center,
            {.unit = "M",
             .range = {-1e7, 1e7},
             .help = "[x, y] of the picture's centre; the hole is at [0, 0]."}),
      field("safe_area", safe_area,
            {.unit = "field widths",
             .range = {0, 1},
             .help = "How far [below, above] the centre a banner must still reach. A picture of 3:1 or wider "
                     "moves, and then zooms out, to show that much. Up to 8:3 it has no effect."}),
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
  const double strength = std::clamp(3 * (1 / shape - 8.0 / 3), 0.0, 1.0);
  if (strength == 0 || std::max(safe_area[0], safe_area[1]) <= shape / 2)
    return {width, height, {center[0], center[1]}, field_width / width, {field_width, field_width * shape}};
  const double zoom = std::max(1.0, (safe_area[0] + safe_area[1]) / shape);
  const double half = zoom * shape / 2;
  const double rise = std::min(std::max(0.0, safe_area[1] - half), half - safe_area[0]);
  const double shown_width = field_width * (1 + strength * (zoom - 1));
  return {width,
          height,
          {center[0], center[1] + strength * rise * field_width},
          shown_width / width,
          {shown_width, shown_width * shape}};
}

GEODESIC_DEFINE_KIND(DistantCamera)

}  // namespace geodesic::internal
