#include "geodesic/physics/spacetime/observer.h"

#include <cassert>

#include "geodesic/base/math/elementary.h"
#include "geodesic/physics/spacetime/kerr.h"
#include "geodesic/physics/spacetime/tetrad.h"

namespace geodesic::internal {

Observer distant_observer(double inclination_degrees) {
  const auto [sin, cos] = sincos_degrees(inclination_degrees);
  return {.sin_inclination = sin, .cos_inclination = cos};
}

Observer zero_angular_momentum_observer(double spin, double radius, double inclination_degrees) {
  assert(radius > horizon_radius(spin));
  const SinCos<double> polar = sincos_degrees(inclination_degrees);
  const KerrMetric<double> metric(spin, radius, polar);
  const Tetrad<double> tetrad = zamo_tetrad(metric, polar.sin);
  return {.sin_inclination = polar.sin,
          .cos_inclination = polar.cos,
          .distant = false,
          .inverse_radius = 1 / radius,
          .lapse = tetrad.lapse,
          .drag = -tetrad.dragging,
          .right_scale = tetrad.azimuthal_scale,
          .up_scale = tetrad.polar_scale,
          .inward_scale = tetrad.polar_scale * sqrt(metric.delta()) / square(radius)};
}

// This is the ZAMO's frame, boosted inwards to the speed v = √(1 − α²) for the lapse α. The Lorentz factor
// 1/α cancels every root of Δ, so the result also holds at and inside the horizon, where v ≥ 1.
Observer falling_observer(double spin, double radius, double inclination_degrees) {
  assert(radius > inner_horizon_radius(spin));
  const SinCos<double> polar = sincos_degrees(inclination_degrees);
  const KerrMetric<double> metric(spin, radius, polar);
  const double root_sigma = sqrt(metric.sigma());
  const double root_a = sqrt(metric.big_a());
  return {.sin_inclination = polar.sin,
          .cos_inclination = polar.cos,
          .distant = false,
          .inverse_radius = 1 / radius,
          .drag = -2 * spin * radius * polar.sin / (root_a * root_sigma),
          .right_scale = root_a / root_sigma,
          .up_scale = root_sigma,
          .inward_scale = root_a / square(radius),
          .ingoing = true,
          .fall_speed = sqrt(2 * radius * (square(radius) + square(spin)) / metric.big_a())};
}

Axes axes_facing_hole(const Observer& observer) {
  const double sin = observer.sin_inclination;
  const double cos = observer.cos_inclination;
  return {{0, 1, 0}, {-cos, 0, sin}, {-sin, 0, -cos}};
}

}  // namespace geodesic::internal
