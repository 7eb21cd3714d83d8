// Projects positions in a system of bodies onto the picture along straight lines, and describes each hole as
// a thin lens. A view vector is a direction in the frame of the solvers' observer. It is a unit vector, or
// (x, y, 1) for a distant camera.
#pragma once

#include "geodesic/render/camera/pose.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {

/// Where a position appears without lensing.
struct ProjectedPoint {
  Vec3 view;     ///< Its view vector.
  double scale;  ///< Converts a length at that position to a distance between view vectors.
  double depth;  ///< This grows with the distance from the camera.
};

/// A hole, treated as a thin lens for one source. Its radii are distances between view vectors.
struct Deflector {
  Vec3 view;
  double einstein2;  ///< The square of the Einstein radius.
  double shadow;     ///< The shadow's radius, or 0 if the source is in front of the hole.
};

class SystemProjection {
 public:
  /// The world must have a system. `target` is the position that its camera looks at.
  SystemProjection(const World& world, Vec3 target, const Frame& frame);

  const Frame& frame() const { return frame_; }
  ProjectedPoint project(Vec3 place) const;
  /// Returns a position from the camera, along the observer's axes. A distant camera counts from its target.
  Vec3 from_camera(Vec3 place) const { return facing_.to_inner(local(place) - field_.camera); }
  bool is_distant() const { return is_distant_; }
  Point pixel_of(Vec3 view) const { return frame_.in_pixels(camera_->point_of(pose_.to_camera(view))); }
  Vec3 view_at(Point pixel) const;
  /// Adds an offset to a view vector, and normalizes the sum unless the camera is distant.
  Vec3 moved(Vec3 view, Vec3 by) const { return is_distant_ ? view + by : normalized(view + by); }

  /// Returns one deflector for each hole, for a source at the given position.
  std::vector<Deflector> deflectors_of(Vec3 source) const;

 private:
  /// Converts a position to the holes' frame, which has the target at the origin and the camera at φ = 0.
  Vec3 local(Vec3 place) const { return turn_.to_inner(place - target_); }
  ProjectedPoint project_local(Vec3 place) const;

  Camera camera_;
  Pose pose_;
  Frame frame_;
  HoleField field_;
  Vec3 target_;
  Axes turn_, facing_;
  bool is_distant_;
};

}  // namespace geodesic::internal
