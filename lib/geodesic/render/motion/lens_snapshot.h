// The mapping from a camera's views to the sky and the gas, at one time of a film.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

/// What a tracker follows: whatever a ray meets first, or the sky behind any gas, or the sky's layers that
/// lie in front of the hole.
enum class TrackedThing { gas_or_sky, sky, unlensed_sky };

/// A parcel of gas or a point of the sky, as one ray sees it.
struct Sighting {
  static constexpr int kSky = -1;

  int order = kSky;  ///< The image order of the gas.
  double time = 0;   ///< When the gas emitted the light.
  /// The direction on the sky, or (ln r, cos φ, sin φ) of the gas at `time`.
  Vec3 place;

  /// The normal of the surface on which all such places lie.
  Vec3 normal() const { return order == kSky ? place : Vec3{0, place.y, place.z}; }
};

class LensSnapshot {
 public:
  LensSnapshot(const SceneSettings& scene, TrackedThing thing, Isa isa, RayCounts& counts);

  /// Returns what each view shows, or nothing for the shadow.
  std::vector<std::optional<Sighting>> first_sightings(std::span<const Vec3> views) const;
  /// Returns the place that each view shows in the terms of its target: on the sky, or among the gas of the
  /// same image order, taken back along its orbit to the target's time.
  std::vector<std::optional<Vec3>> places_like(std::span<const Vec3> views,
                                               std::span<const Sighting> targets) const;

  /// Scales a view so that it lies on the image plane or the unit sphere. A view behind a planar camera gives
  /// nothing.
  std::optional<Vec3> standard_view(Vec3 view) const;
  /// Returns two perpendicular steps of one pixel from a standard view.
  std::array<Vec3, 2> pixel_steps(Vec3 view) const;

  const Tracer& tracer() const { return tracer_; }
  const Frame& frame() const { return frame_; }

 private:
  /// Calls `on_sky(ray, direction)` for the rays that escape, and then `on_gas(ray, crossing)` for each hit,
  /// from back to front.
  template <class OnSky, class OnGas>
  void trace(std::span<const Vec3> views, RayOutputs wanted, const OnSky& on_sky, const OnGas& on_gas) const;

  Annulus gas_;
  Tracer tracer_;
  Axes sky_;
  Frame frame_;
  bool gas_moves_;
};

}  // namespace geodesic::internal
