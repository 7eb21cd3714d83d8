#include "geodesic/api/trace.h"

#include "geodesic/api/impl/access.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/render/tracing/trace_points.h"

namespace geodesic {
namespace {

std::vector<internal::Point> points_of(const std::vector<Ray>& rays) {
  std::vector<internal::Point> points(rays.size());
  std::ranges::transform(rays, points.begin(), [](Ray ray) { return internal::Point{ray.x, ray.y}; });
  return points;
}

}  // namespace

internal::Run internal::ApiAccess::ray_run_of(const Options& options) {
  return {choose_threads(options.threads), choose_isa(options.isa)};
}

Ray pixel_center(const Scene& scene, int column, int row) {
  const internal::Frame frame = internal::ApiAccess::settings_of(scene).frame();
  if (column < 0 || column >= frame.width || row < 0 || row >= frame.height)
    throw internal::Error("the pixels of this picture run from 0,0 to {},{}", frame.width - 1,
                          frame.height - 1);
  const internal::Point center = frame.pixel_center(column, row);
  return {center.x, center.y};
}

std::vector<RayResult> trace(const Scene& scene, const std::vector<Ray>& rays, const Options& options) {
  using internal::ApiAccess;
  const auto records =
      trace_points(ApiAccess::settings_of(scene).world, points_of(rays), ApiAccess::ray_run_of(options));
  std::vector<RayResult> results(records.size());
  std::ranges::transform(records, results.begin(), [](const internal::RayRecord& r) {
    return RayResult{
        static_cast<Fate>(r.fate), r.order, r.radius, r.azimuth, r.shift, r.flux, r.delay, r.sky};
  });
  return results;
}

std::vector<RayPath> trace_paths(const Scene& scene, const std::vector<Ray>& rays, double max_radius,
                                 const Options& options) {
  using internal::ApiAccess;
  auto found = trace_polylines(ApiAccess::settings_of(scene).world, points_of(rays), max_radius,
                               ApiAccess::ray_run_of(options));
  std::vector<RayPath> paths(found.size());
  for (std::size_t i = 0; i < paths.size(); ++i)
    paths[i] = {static_cast<Fate>(found[i].fate), std::move(found[i].points)};
  return paths;
}

}  // namespace geodesic
