#include "geodesic/render/camera/pose.h"

#include "geodesic/physics/spacetime/tetrad.h"

namespace geodesic::internal {

Axes rotation_about_spin(double degrees) {
  const auto [sin, cos] = sincos_degrees(degrees);
  return {{cos, sin, 0}, {-sin, cos, 0}, {0, 0, 1}};
}

Axes hole_axes_of(const Camera& camera) {
  const Viewpoint* view = camera->viewpoint();
  const double tilt = camera->hole_tilt;
  return view == nullptr ? axes_facing(0, 0, tilt)
                         : axes_facing(view->hole_longitude, view->hole_latitude, tilt);
}

Axes view_axes(const Camera& camera, double spin) {
  const Axes facing = axes_facing_hole(camera->observer(spin));
  return rotation_about_spin(camera->azimuth)
      .to_outer(facing.to_outer(hole_axes_of(camera).to_inner(Axes())));
}

Pose::Pose(const Camera& camera, const BlackHole& hole) : azimuth_(camera->azimuth) {
  const Viewpoint* view = camera->viewpoint();
  camera_axes_ = hole_axes_of(camera).to_inner(
      view == nullptr ? Axes() : axes_facing(view->yaw, view->pitch, view->roll));
  is_turned_ = camera_axes_ != Axes();
  if (view == nullptr) return;
  own_velocity_ = view->own_velocity();
  if (hole.present) observer_velocity_ = view->observer_velocity(hole.spin);
}

Vec3 Pose::to_observer(Vec3 view) const {
  if (is_turned_) view = camera_axes_.to_outer(view);
  return is_moving() ? boosted(boosted(normalized(view), own_velocity_), observer_velocity_) : view;
}

Vec3 Pose::to_camera(Vec3 direction) const {
  return camera_axes_.to_inner(boosted(boosted(direction, -1 * observer_velocity_), -1 * own_velocity_));
}

void Pose::to_observer(RayBatch& rays) const {
  const std::size_t count = rays.padded_count();
  if (is_moving()) {
    for (std::size_t i = 0; i < count; ++i) rays.set(i, to_observer(rays.at(i)));
  } else if (is_turned_) {
    const Axes axes = camera_axes_;
    for (std::size_t i = 0; i < count; ++i) rays.set(i, axes.to_outer(rays.at(i)));
  }
}

void Pose::to_camera(const RayBatch& rays, RayOutputs wanted, TracedBatch& batch) const {
  RayEnds& ends = batch.ends;
  for (std::size_t i = 0; is_moving() && i < rays.count; ++i) {
    const double energy = length(rays.at(i));
    ends.energy[i] *= energy;
    ends.angular_momentum[i] *= energy;
  }
  if (azimuth_ == 0) return;
  const Axes turn = rotation_about_spin(azimuth_);
  for (std::size_t i = 0; wanted.sky_direction && i < rays.count; ++i)
    ends.set_sky(i, turn.to_outer(ends.sky(i)));
  for (std::size_t i = 0; wanted.azimuth && i < batch.hits.count; ++i)
    batch.hits.azimuth[i] = wrap_angle(batch.hits.azimuth[i] + azimuth_ * kDegree);
}

}  // namespace geodesic::internal
