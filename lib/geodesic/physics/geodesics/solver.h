// The interface that all ray solvers implement, and the description of the scene that they are built from.
#pragma once

#include <optional>

#include "geodesic/physics/geodesics/batch.h"
#include "geodesic/physics/spacetime/observer.h"

namespace geodesic::internal {

/// The ring of the equatorial plane that rays can hit, with radii in M. By default it is empty.
struct Annulus {
  double inner_radius = 0;
  double outer_radius = 0;
  bool opaque = true;

  bool exists() const { return outer_radius > inner_radius; }
};

/// The camera itself, for a solver that repeats how a shader turns a pixel into a ray.
struct CameraSetup {
  /// Whether it faces the hole from φ = 0, upright and moving with the observer, with a plain distance and
  /// field of view. The other members then add nothing to the observer.
  bool is_plain = true;
  Vec3 position = {};             ///< It is in the hole's frame. For a distant camera it is a unit vector.
  std::optional<Axes> axes = {};  ///< They are in the same frame, unless it faces the hole upright.
  bool is_static = false;         ///< Whether it is at rest, and not dragged around with the observer.
  bool launches_in_coordinates = false;
};

/// The hole, the observer and the disk, which all the rays of a picture share.
struct TraceSetup {
  double spin = 0;
  Observer observer;
  Annulus disk;
  CameraSetup camera = {};
};

/// Traces rays backwards from the observer. A ray's result depends on that ray alone and never on the rest of
/// its batch, so callers may group rays in any way.
class Solver {
 public:
  virtual ~Solver() = default;
  /// Whether `trace` also fills in the shift and the flux of each hit.
  virtual bool shades_hits() const { return false; }
  /// Whether `trace` takes views in the camera's own frame, and gives results for the camera's own azimuth
  /// and energy. Otherwise both are those of the observer.
  virtual bool poses_camera() const { return false; }
  virtual void trace(const RayBatch& rays, RayOutputs wanted, TracedBatch& result) const = 0;
};

}  // namespace geodesic::internal
