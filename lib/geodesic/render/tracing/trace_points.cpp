#include "geodesic/render/tracing/trace_points.h"

#include <fmt/format.h>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {
namespace {

void check_plane_points(std::span<const Point> points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point p = points[i];
    if (std::abs(p.x) <= kMaxPlaneCoordinate && std::abs(p.y) <= kMaxPlaneCoordinate) continue;
    throw Error("ray {}: ({}, {}) is past the limit of ±{:g}", i + 1, p.x, p.y, kMaxPlaneCoordinate);
  }
}

RayPolyline polyline_through(const World& world, Point point, double max_radius) {
  const double spin = world.black_hole.spin;
  const double unit = world.units.length_in_m();
  const TraceSetup setup = {spin, world.camera->observer(spin), world.annulus()};
  const Vec3 view = Pose(world.camera, world.black_hole).to_observer(world.camera->direction(point));
  // Beyond all photon orbits and the disk, an outbound ray is sure to escape.
  RayPolyline path =
      ray_polyline(setup, view, {.far_radius = std::max({unit * max_radius, setup.disk.outer_radius, 10.0})});
  if (const Viewpoint* camera = world.camera->viewpoint()) {
    const double radius = camera->radius();
    path.points.insert(path.points.begin(),
                       {radius * setup.observer.sin_inclination, 0, radius * setup.observer.cos_inclination});
  }
  const Axes turn = rotation_about_spin(world.camera->azimuth);
  for (auto& [x, y, z] : path.points) {
    const Vec3 place = 1 / unit * turn.to_outer(Vec3{x, y, z});
    std::tie(x, y, z) = std::tuple(place.x, place.y, place.z);
  }
  std::erase_if(path.points, [&](const auto& p) { return !(length(Vec3{p[0], p[1], p[2]}) <= max_radius); });
  return path;
}

}  // namespace

std::vector<RayPolyline> trace_polylines(const World& world, std::span<const Point> points, double max_radius,
                                         const Run& run) {
  if (!world.has_spacetime() || !world.solver->info().is_exact)
    throw Error("the paths of rays need one hole and the reference solver");
  if (!(max_radius >= 1 && max_radius <= 1e12))
    throw Error("max_radius: {} is out of range (1 to 1e12)", max_radius);
  check_plane_points(points);
  std::vector<RayPolyline> paths(points.size());
  with_threads(run.threads, [&] {
    parallel_for(paths.size(),
                 [&](std::size_t i) { paths[i] = polyline_through(world, points[i], max_radius); });
  });
  return paths;
}

std::vector<RayRecord> trace_points(const World& world, std::span<const Point> points, const Run& run) {
  check_plane_points(points);
  RayCounts counts;
  const Tracer tracer(world, run.isa, counts);
  std::vector<RayRecord> records;
  with_threads(run.threads, [&] { records = trace_records(tracer, points); });
  return records;
}

}  // namespace geodesic::internal
