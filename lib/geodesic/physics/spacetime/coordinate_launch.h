// Most shaders take a pixel's direction as the ray's first direction in the flat coordinates
// x = r sin θ cos φ, y = r sin θ sin φ, z = r cos θ. This converts such directions to what an observer sees.
#pragma once

#include "geodesic/physics/spacetime/tetrad.h"

namespace geodesic::internal {

/// Both kinds of direction are given as (right, up, forward) for a viewer who faces the hole. The observer is
/// the one with no angular momentum, whose frame is that of Bardeen, Press and Teukolsky (1972, section III).
class CoordinateLaunch {
 public:
  /// The point must be outside the horizon.
  CoordinateLaunch(double spin, double radius, const SinCos<double>& polar) {
    const Tetrad<double> zamo = zamo_tetrad(KerrMetric<double>(spin, radius, polar), polar.sin);
    scales_ = {zamo.azimuthal_scale / radius, zamo.polar_scale / radius, zamo.radial_scale};
    drift_ = zamo.dragging / zamo.lapse;
  }

  /// Inside the ergosphere, light cannot move in every coordinate direction. The conversions need this.
  bool is_outside_ergosphere() const { return abs(drift_) < 1; }

  /// Returns the unit vector along which the observer sees the ray. It is w + βE along `right`, where w is
  /// the direction as the observer's rulers measure it, and the null condition gives the energy E.
  Vec3 to_observer(Vec3 direction) const {
    assert(is_outside_ergosphere());
    const Vec3 w = {scales_.x * direction.x, scales_.y * direction.y, scales_.z * direction.z};
    const double slack = 1 - square(drift_);
    const double energy = (drift_ * w.x + sqrt(square(drift_ * w.x) + slack * squared_length(w))) / slack;
    return {w.x / energy + drift_, w.y / energy, w.z / energy};
  }

  /// The inverse of `to_observer`. It also returns a unit vector.
  Vec3 to_coordinates(Vec3 view) const {
    return normalized({(view.x - drift_ * length(view)) / scales_.x, view.y / scales_.y, view.z / scales_.z});
  }

 private:
  Vec3 scales_;       ///< The length that the observer measures for a unit of each coordinate direction.
  double drift_ = 0;  ///< β, the observer's speed along +φ relative to one at rest.
};

}  // namespace geodesic::internal
