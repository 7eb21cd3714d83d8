#include "geodesic/render/lens/chart.h"

#include "geodesic/render/camera/distant_camera.h"
#include "geodesic/render/camera/fisheye_camera.h"

namespace geodesic::internal {

Camera chart_of(const Camera& camera) {
  const Viewpoint* view = camera->viewpoint();
  FisheyeCamera sphere;
  if (view != nullptr) sphere.distance = view->radius();
  Camera chart = view == nullptr ? Camera(DistantCamera()) : Camera(sphere);
  chart->inclination = camera->inclination;
  chart->azimuth = camera->azimuth;
  return chart;
}

Vec3 view_of(const Tracer& tracer, Point on_chart) {
  const bool is_distant = tracer.world().camera->is_at_infinity();
  return tracer.pose().to_camera(is_distant ? Vec3{on_chart.x, on_chart.y, 1} : equidistant_view(on_chart));
}

}  // namespace geodesic::internal
