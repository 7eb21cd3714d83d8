// Follows things in the picture from one time of a film to another, for motion vectors and motion blur.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "geodesic/render/motion/lens_snapshot.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// It solves for the ray that meets the same parcel of gas, or the same point of the sky, at another time,
/// and keeps to the same image of it. The gas of a volume counts as lying in the equatorial plane. Any number
/// of threads may use one tracker.
class ImageTracker {
 public:
  /// Follows things from the scene's own time to `seconds` later, which may be negative. An image that moves
  /// too fast is followed in up to `strides` steps, which must be a power of 8.
  ImageTracker(const SceneSettings& scene, double seconds, std::size_t strides, TrackedThing thing,
               const RenderContext& context);

  /// Returns where the thing in each view is seen later, in pixels from the top left. An image that vanishes
  /// gives the place where it was last seen, and the shadow gives nothing.
  std::vector<std::optional<Point>> follow(std::span<const Vec3> views) const;
  /// Returns how far the thing at each point of the picture moves, in pixels, or 0 in the shadow. In a
  /// panorama that is the shorter way round.
  std::vector<Point> displacements(std::span<const Point> pixels) const;
  /// Returns the view through a point of the picture, at the scene's own time.
  Vec3 view_at(Point pixel) const;

 private:
  RayCounts counts_;
  std::vector<std::unique_ptr<LensSnapshot>> snapshots_;  ///< They are evenly spaced in time.
};

}  // namespace geodesic::internal
