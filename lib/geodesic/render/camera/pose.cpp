#include "geodesic/render/camera/pose.h"

#include "geodesic/physics/spacetime/tetrad.h"

namespace geodesic::internal {

Axes rotation_about_spin(double degrees) {
  const auto [sin, cos] = sincos_degrees(degrees);
  return {{cos, sin, 0}, {-sin, cos, 0}, {0, 0, 1}};
}

Axes facing_axes(const CameraKind& camera) {
  return rotation_about_spin(camera.azimuth).to_outer(axes_facing_hole(distant_observer(camera.inclination)));
}

Axes hole_axes_of(const Camera& camera) {
  const Viewpoint* view = camera->viewpoint();
  if (view == nullptr) return axes_facing(0, 0, camera->tilt());
  const Axes turned = axes_facing(view->hole_longitude, view->hole_latitude, view->hole_tilt);
  const Axes aim = view->placement.aim(facing_axes(*view), view->radius()).value_or(Axes());
  return aim == Axes() ? turned : turned.to_outer(aim.to_inner(Axes()));
}

Axes view_axes(const Camera& camera) {
  const Axes facing = axes_facing_hole(distant_observer(camera->inclination));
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
  if (!hole.present) return;
  observer_velocity_ = view->observer_velocity(hole.spin);
  if (view->launch == RayLaunch::coordinate)
    launch_.emplace(hole.spin, view->radius(), sincos_degrees(view->inclination));
}

Vec3 Pose::in_rest_frame(Vec3 direction) const {
  return boosted(boosted(direction, -1 * observer_velocity_), -1 * own_velocity_);
}

Vec3 Pose::to_observer(Vec3 view) const {
  if (is_turned_) view = camera_axes_.to_outer(view);
  if (launch_) {
    const Vec3 seen = launch_->to_observer(view);
    return is_moving() ? 1 / length(in_rest_frame(seen)) * seen : seen;
  }
  return is_moving() ? boosted(boosted(normalized(view), own_velocity_), observer_velocity_) : view;
}

Vec3 Pose::to_camera(Vec3 direction) const {
  const Vec3 seen = in_rest_frame(direction);
  return camera_axes_.to_inner(launch_ ? length(seen) * launch_->to_coordinates(direction) : seen);
}

void Pose::to_observer(RayBatch& rays) const {
  const std::size_t count = rays.padded_count();
  if (is_moving() || launch_) {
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
  for (std::size_t i = 0; is_moving() && wanted.inward_rate && i < batch.hits.count; ++i)
    batch.hits.inward_rate[i] *= length(rays.at(batch.hits.ray[i]));
  if (azimuth_ == 0) return;
  const Axes turn = rotation_about_spin(azimuth_);
  for (std::size_t i = 0; wanted.sky_direction && i < rays.count; ++i)
    ends.set_sky(i, turn.to_outer(ends.sky(i)));
  for (std::size_t i = 0; wanted.azimuth && i < batch.hits.count; ++i)
    batch.hits.azimuth[i] = wrap_angle(batch.hits.azimuth[i] + azimuth_ * kDegree);
}

}  // namespace geodesic::internal
