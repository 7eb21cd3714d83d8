#include "geodesic/camera/camera.h"

#include <algorithm>

#include "geodesic/math/elementary.h"

namespace geodesic::internal {
namespace {

Field inclination_field(double& inclination) {
  return field(
      "inclination", inclination,
      {.unit = "degrees from the spin axis", .range = {0, 180}, .help = "0 is face-on and 90 edge-on."});
}

}  // namespace

FieldTable DistantCamera::fields() {
  return {
      inclination_field(inclination),
      field("field_width", field_width, {.unit = "M", .range = {1e-9, 1e7}, .help = "Width of the picture."}),
      field("center", center,
            {.unit = "M",
             .range = {-1e7, 1e7},
             .help = "[x, y] of the picture's centre; the hole is at [0, 0]."})};
}

Observer DistantCamera::observer(double /*spin*/) const { return distant_observer(inclination); }

Frame DistantCamera::frame(int width, int height) const {
  const double shape = static_cast<double>(height) / width;
  return {width, height, {center[0], center[1]}, field_width / width, {field_width, field_width * shape}};
}

FieldTable PinholeCamera::fields() {
  return {
      inclination_field(inclination),
      field(
          "distance", distance,
          {.unit = "M", .range = {1, 1e9}, .help = "Boyer-Lindquist radius, anywhere outside the horizon."}),
      field("vertical_fov", vertical_fov,
            {.unit = "degrees", .range = {1e-9, 179.9}, .help = "Height of the picture."})};
}

Observer PinholeCamera::observer(double spin) const {
  return zero_angular_momentum_observer(spin, distance, inclination);
}

Frame PinholeCamera::frame(int width, int height) const {
  const auto [sin, cos] = sincos_degrees(vertical_fov / 2);
  const double tall = 2 * sin / cos;
  return {width, height, {0, 0}, tall / height, {tall * (static_cast<double>(width) / height), tall}};
}

Observer observer_of(const Camera& camera, double spin) {
  return std::visit([&](const auto& kind) { return kind.observer(spin); }, camera);
}

Frame frame_of(const Camera& camera, int width, int height) {
  return std::visit([&](const auto& kind) { return kind.frame(width, height); }, camera);
}

double inclination_of(const Camera& camera) {
  return std::visit([](const auto& kind) { return kind.inclination; }, camera);
}

void aim(const Camera& camera, std::span<const Point> points, RayBatch& rays) {
  rays.count = points.size();
  const std::size_t padded = (points.size() + kWidestVector - 1) / kWidestVector * kWidestVector;
  const auto fill = [&](const auto& kind) {
    for (std::size_t i = 0; i < padded; ++i) {
      const ViewDirection view = kind.direction(points[std::min(i, points.size() - 1)]);
      rays.right[i] = view.right;
      rays.up[i] = view.up;
      rays.forward[i] = view.forward;
    }
  };
  std::visit(fill, camera);
}

}  // namespace geodesic::internal
