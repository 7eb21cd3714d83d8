// Transforms rays between the camera's frame and the frame in which the solvers work.
#pragma once

#include "geodesic/physics/spacetime/coordinate_launch.h"
#include "geodesic/physics/spacetime/kerr.h"
#include "geodesic/render/camera/viewpoint.h"

namespace geodesic::internal {

/// The solvers, which trace rays, all start from one standard observer. It is at azimuth 0, faces the hole,
/// and either moves only as the hole's spin drags it, or falls. A Pose is the camera's orientation, velocity
/// and azimuth relative to that observer. A view is a viewing direction in the camera's own frame.
class Pose {
 public:
  Pose(const Camera& camera, const BlackHole& hole);

  bool is_moving() const { return own_velocity_ != Vec3() || observer_velocity_ != Vec3(); }
  /// Whether the camera's frame is the same as the observer's.
  bool is_identity() const { return !is_turned_ && !is_moving() && azimuth_ == 0 && !launch_; }
  bool is_turned() const { return is_turned_; }
  /// The camera's axes, in the frame of the observer.
  const Axes& camera_axes() const { return camera_axes_; }

  /// Transforms a view to the observer's frame. For a moving camera, the length of the result is the ratio of
  /// the light's energy for the observer to its energy for the camera.
  Vec3 to_observer(Vec3 view) const;
  void to_observer(RayBatch& rays) const;
  /// Converts the solver's results for `rays` to the camera's energy scale and azimuth.
  void to_camera(const RayBatch& rays, RayOutputs wanted, TracedBatch& batch) const;

  /// Returns the view in which the camera sees what the observer sees along `direction`.
  Vec3 to_camera(Vec3 direction) const;

 private:
  /// Returns light that the observer sees along `direction` as the camera sees it, before any turn.
  Vec3 in_rest_frame(Vec3 direction) const;

  Axes camera_axes_;
  std::optional<CoordinateLaunch> launch_;  ///< It is set if views are directions in flat coordinates.
  Vec3 own_velocity_;                       ///< The camera's, relative to the observer that it rides with.
  Vec3 observer_velocity_;                  ///< That observer's, relative to the standard one.
  double azimuth_;
  bool is_turned_ = false;
};

/// Returns the axes of the hole's frame, whose z is the spin axis, rotated by this angle towards +φ.
Axes rotation_about_spin(double degrees);

/// Returns the axes that face the hole from the camera's place, in the hole's frame.
Axes facing_axes(const CameraKind& camera);
/// Returns the axes that face the hole, in the frame of the camera before its yaw, pitch and roll.
Axes hole_axes_of(const Camera& camera);
/// Returns the camera's axes before its yaw, pitch and roll, in the hole's frame.
Axes view_axes(const Camera& camera);

}  // namespace geodesic::internal
