#include "geodesic/render/styles/figure/sky_curves.h"

#include "geodesic/base/math/fourier.h"
#include "geodesic/physics/emitters/no_disk.h"

namespace geodesic::internal {

World upright_world(World world) {
  world.camera->remove_tilt();
  if (world.disk->info().has_medium) world.disk = NoDisk();
  return world;
}

Polyline on_sky(Polyline points, const Camera& camera) {
  const auto [sin, cos] = sincos_degrees(camera->tilt());
  for (Point& point : points) point = complex_product(point, {cos, sin});
  return points;
}

double curve_tolerance(double view_width) { return std::clamp(1e-5 * view_width, 1e-6, 4e-4); }

std::optional<std::string> why_no_image(const World& world, double radius, int order) {
  if (radius < horizon_radius(world.black_hole.spin)) return "it is inside the horizon";
  const bool is_edge_on = abs(world.camera->inclination - 90) < 1e-3;
  if (std::isinf(radius) && (order == 0 || (order == 1 && is_edge_on))) return "its image is at infinity";
  return std::nullopt;
}

}  // namespace geodesic::internal
