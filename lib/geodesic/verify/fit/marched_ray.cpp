#include "geodesic/verify/fit/marched_ray.h"

namespace geodesic::internal {
namespace {

/// Below this h, a ray sweeps too little angle for the angle to measure its path.
constexpr double kLeastAngularMomentum = 0.1;

// A state is a Vec3 that holds 1/r, the radial speed and h.

Vec3 rates_of(Vec3 state, double first_h, const MarchFaults& faults) {
  const auto [u, speed, h] = state;
  const double relativistic = 3 * (1 + faults.extra_bending) * square(first_h * u);
  const double force = faults.newtonian + relativistic;  // This is the force times r².
  const double position_error = faults.position_fixed * u + faults.position_per_radius;
  const double velocity_error = faults.velocity_fixed * u + faults.velocity_per_radius;
  const double braking = faults.constant_speed * force * speed / (square(speed) + square(h * u));
  const double inverse_h = 1 / h;
  return {(position_error * force * u - speed) * inverse_h,
          ((4 * velocity_error * relativistic + braking) * speed - force) * inverse_h + h * u,
          braking - (position_error + velocity_error) * force};
}

Vec3 runge_kutta_step(Vec3 state, double angle, double first_h, const MarchFaults& faults) {
  const Vec3 first = rates_of(state, first_h, faults);
  const Vec3 second = rates_of(state + angle / 2 * first, first_h, faults);
  const Vec3 third = rates_of(state + angle / 2 * second, first_h, faults);
  const Vec3 fourth = rates_of(state + angle * third, first_h, faults);
  return state + angle / 6 * (first + fourth + 2 * (second + third));
}

bool is_lost(Vec3 state) { return !(abs(state.x) < 0.5 && state.z > kLeastAngularMomentum); }

double crossing_angle(const MarchedRay& ray, int order) {
  const double height = ray.outwards.z;
  const double approach = height == 0 ? -abs(ray.sideways.z) : height > 0 ? -ray.sideways.z : ray.sideways.z;
  return atan2(abs(height), approach) + order * kPi;
}

Vec3 direction_at(const MarchedRay& ray, double angle) {
  const auto [sin, cos] = sincos(angle);
  return cos * ray.outwards + sin * ray.sideways;
}

}  // namespace

Vec3 MarchedRay::crossing_direction(int order) const {
  return direction_at(*this, crossing_angle(*this, order));
}

std::optional<double> MarchedRay::inverse_radius_at_crossing(int order, const MarchFaults& faults) const {
  const int steps = 12 * (order + 1);
  const double angle = crossing_angle(*this, order) / steps;
  Vec3 state = {inverse_radius, radial_speed, angular_momentum};
  for (int i = 0; i < steps && !is_lost(state); ++i)
    state = runge_kutta_step(state, angle, angular_momentum, faults);
  return is_lost(state) ? std::nullopt : std::optional(state.x);
}

std::optional<Vec3> MarchedRay::sky(const MarchFaults& faults) const {
  constexpr double kStep = 0.2;
  constexpr int kMaxSteps = 60;
  Vec3 state = {inverse_radius, radial_speed, angular_momentum};
  for (int i = 0; i < kMaxSteps && !is_lost(state); ++i) {
    const Vec3 next = runge_kutta_step(state, kStep, angular_momentum, faults);
    if (next.x < 0) {
      const double part = kStep * state.x / (state.x - next.x);
      const Vec3 near = runge_kutta_step(state, part, angular_momentum, faults);
      return direction_at(*this, i * kStep + part - near.x / rates_of(near, angular_momentum, faults).x);
    }
    state = next;
  }
  return std::nullopt;
}

}  // namespace geodesic::internal
