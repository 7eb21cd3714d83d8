// The position, motion and orientation that all cameras at a finite distance have.
#pragma once

#include "geodesic/base/math/vec3.h"
#include "geodesic/render/camera/camera.h"
#include "geodesic/render/camera/placement.h"

namespace geodesic::internal {

/// The observer that a camera moves with: one with zero angular momentum (ZAMO), one at rest, one on a
/// circular orbit, or one falling from rest at infinity.
enum class Motion { zamo, at_rest, orbit, falling };

/// Returns the word that stands for this motion in a scene.
std::string name_of(Motion motion);

/// Whether a view is a direction in the camera's rest frame, or the ray's first direction in flat
/// coordinates.
enum class RayLaunch { observer, coordinate };

/// The coordinates in which a camera's azimuth and time are given.
enum class Coordinates { automatic, boyer_lindquist, ingoing };

/// The base of the cameras at a finite distance: where one is, how it moves and which way it looks.
struct Viewpoint : CameraKind {
  /// A camera must be this far from a horizon at which its coordinates are singular, in M, or rounding in
  /// u = 1/r would show in the results.
  static constexpr double kHorizonClearance = 1e-4;
  static constexpr double kLeastRadius = 1e-3;

  double distance = 60;
  double yaw = 0;
  double pitch = 0;
  double roll = 0;
  Motion motion = Motion::zamo;
  Coordinates coordinates = Coordinates::automatic;
  std::vector<double> velocity = {0, 0, 0};
  double hole_longitude = 0;
  double hole_latitude = 0;
  std::optional<double> hole_size;
  /// Only a pinhole camera has keys for these two. Reading a scene turns a position into `distance`,
  /// `inclination` and `azimuth`, which are all that rays depend on.
  Placement placement;
  RayLaunch launch = RayLaunch::observer;

  const Viewpoint* viewpoint() const override { return this; }
  /// This is the falling observer in ingoing coordinates, and otherwise the one with no angular momentum,
  /// whatever the camera's own motion.
  Observer observer(double spin) const override;

  /// The Boyer-Lindquist radius: `distance`, or the one that `hole_size` stands for.
  double radius() const;
  /// Whether the camera is too near the horizon for Boyer-Lindquist coordinates, or inside it.
  bool reaches_horizon(double spin) const;
  bool has_ingoing_coordinates(double spin) const;
  /// The velocity of `motion` as `observer` measures it while facing the hole. Where that motion is
  /// impossible, it is at least the speed of light.
  Vec3 observer_velocity(double spin) const;
  /// The camera's velocity relative to `motion`.
  Vec3 own_velocity() const { return {velocity[0], velocity[1], velocity[2]}; }

 protected:
  /// The keys of the members above, with a projection's own keys after `distance`.
  FieldTable fields_with(FieldTable own);
};

}  // namespace geodesic::internal
