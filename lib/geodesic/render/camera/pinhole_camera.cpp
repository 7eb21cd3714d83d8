#include "geodesic/render/camera/pinhole_camera.h"

#include "geodesic/base/core/choice.h"

namespace geodesic::internal {
namespace {

/// Returns the extent on the image plane of a field of view, which is in degrees.
double extent_of(double fov) {
  const auto [sin, cos] = sincos_degrees(fov / 2);
  return 2 * sin / cos;
}

Field launch_field(RayLaunch& launch) {
  return choice_field("launch", launch,
                      {{RayLaunch::observer, "observer"}, {RayLaunch::coordinate, "coordinate"}},
                      {.help = "Whether a pixel is a direction in the observer's frame, or the ray's first "
                               "direction in flat coordinates, as in most shaders."});
}

}  // namespace

FieldTable PinholeCamera::fields() {
  const auto take_view = [this] {
    distance = view->distance;
    inclination = view->inclination;
    vertical_fov = view->vertical_fov;
    min_horizontal_fov = view->min_horizontal_fov;
  };
  return joined(
      {preset_of(
          table_field("view", view, kViews,
                      {.replaces = {"distance", "inclination", "vertical_fov", "min_horizontal_fov"},
                       .help = "A preset for inclination, distance and the two fields of view, for a disk "
                               "of radius 19."}),
          take_view)},
      joined(fields_with(lens_fields()), joined(placement.fields(), {launch_field(launch)})));
}

FieldTable PinholeCamera::lens_fields() {
  return {
      field("vertical_fov", vertical_fov,
            {.unit = "degrees", .range = {1e-9, 179.9}, .help = "The vertical field of view."}),
      field("min_horizontal_fov", min_horizontal_fov,
            {.unit = "degrees",
             .range = {0, 179.9},
             .help = "The least horizontal field of view. A narrower picture is zoomed out to span it."})};
}

const char* PinholeCamera::field_of_view_key(int width, int height) const {
  const bool is_zoomed_out = frame(width, height).extent.y > extent_of(vertical_fov);
  return is_zoomed_out ? "min_horizontal_fov" : "vertical_fov";
}

Frame PinholeCamera::frame(int width, int height) const {
  const double shape = static_cast<double>(width) / height;
  const double tall = std::max(extent_of(vertical_fov), extent_of(min_horizontal_fov) / shape);
  return {width, height, {0, 0}, tall / height, {tall * shape, tall}};
}

Point PinholeCamera::point_of(Vec3 direction) const {
  return 1 / std::max(direction.z, 1e-9 * length(direction)) * Point{direction.x, direction.y};
}

GEODESIC_DEFINE_KIND(PinholeCamera)

}  // namespace geodesic::internal
