#include "geodesic/physics/geodesics/free_fall.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "geodesic/base/math/bisection.h"
#include "geodesic/base/math/point.h"
#include "geodesic/physics/spacetime/kerr.h"
#include "geodesic/physics/spacetime/metric.h"
#include "geodesic/physics/spacetime/observer.h"

namespace geodesic::internal {
namespace {

/// Dots are derivatives in Mino time. As for a photon, n is the unit vector from the hole before it is turned
/// about the spin axis by `dragging`.
struct FallState {
  double radius, radius_rate;
  Vec3 n, n_rate;
  double dragging, advanced_time;

  FallState plus(double step, const FallState& rate) const {
    return {radius + step * rate.radius,
            radius_rate + step * rate.radius_rate,
            n + step * rate.n,
            n_rate + step * rate.n_rate,
            dragging + step * rate.dragging,
            advanced_time + step * rate.advanced_time};
  }
};

/// The equations of Carter (1968) for a unit rest mass. Those for r and θ are differentiated once, which
/// removes their turning points and the singularity on the axis.
class TimelikeGeodesic {
 public:
  TimelikeGeodesic(double spin, const FallingBody& start) : a_(spin) {
    const Observer frame = falling_observer(spin, start.radius, start.inclination);
    const double gamma = 1 / sqrt(1 - squared_length(start.velocity));
    const Vec3 momentum = gamma * start.velocity;
    const Vec3 across = {frame.right_scale * momentum.x, frame.up_scale * momentum.y, 0};
    energy_ = gamma - frame.drag * momentum.x + frame.fall_speed * momentum.z;
    angular_momentum_ = across.x * frame.sin_inclination;
    polar_term_ = square(spin) * (square(energy_) - 1);
    q_plus_l2_ = squared_length(across) - polar_term_ * square(frame.cos_inclination);
    k_ = q_plus_l2_ + spin * energy_ * (spin * energy_ - 2 * angular_momentum_);
    const Axes axes = axes_facing_hole(frame);
    first_ = {start.radius,
              -frame.inward_scale * square(start.radius) * (momentum.z + frame.fall_speed * gamma),
              -1 * axes.forward,
              axes.to_outer(across),
              start.azimuth * kDegree,
              start.time + start.radius};
  }

  const FallState& first() const { return first_; }

  /// Returns a proper time in which no angle and no logarithm of a distance changes by more than about 0.006.
  double longest_step(const FallState& state) const {
    const double room = state.radius - inner_horizon_radius(a_);
    const double pace =
        abs(state.radius_rate) / room + sqrt(abs(q_plus_l2_) + 2 * abs(polar_term_) + state.radius);
    return 0.006 * sigma(state) / pace;
  }

  /// Takes one step of the classical fourth-order Runge-Kutta method, in proper time.
  FallState advanced(const FallState& start, double step) const {
    FallState end = start;
    FallState probe = start;
    for (const auto& [weight, next] :
         {std::pair{1.0 / 6, 0.5}, {1.0 / 3, 0.5}, {1.0 / 3, 1.0}, {1.0 / 6, 1.0}}) {
      const FallState rate = rate_of(probe);
      const double mino_step = step / sigma(probe);
      end = end.plus(weight * mino_step, rate);
      probe = start.plus(next * mino_step, rate);
    }
    return end;
  }

  /// Inverts the constructor's formulas. It finds γ + p from the energy and the radial rate, for the forward
  /// momentum p, and γ − p from the rest mass, because the linear system is singular on the horizon.
  FallingBody body_of(const FallState& state, double proper_time) const {
    const double inclination = atan2(length(Point{state.n.x, state.n.y}), state.n.z) / kDegree;
    const double azimuth = state.n.x == 0 && state.n.y == 0 ? 0 : atan2(state.n.y, state.n.x);
    const Observer frame = falling_observer(a_, state.radius, inclination);
    const auto [sin, cos] = sincos(azimuth);
    const Vec3 across =
        axes_facing_hole(frame).to_inner(Vec3{cos * state.n_rate.x + sin * state.n_rate.y,
                                              cos * state.n_rate.y - sin * state.n_rate.x, state.n_rate.z});
    const Point aside = {across.x / frame.right_scale, across.y / frame.up_scale};
    const double sum =
        (energy_ + frame.drag * aside.x - state.radius_rate / (frame.inward_scale * square(state.radius))) /
        (1 + frame.fall_speed);
    const double difference = (1 + squared_length(aside)) / sum;
    return {proper_time,
            state.advanced_time - state.radius,
            state.radius,
            inclination,
            (azimuth + state.dragging) / kDegree,
            2 / (sum + difference) * Vec3{aside.x, aside.y, (sum - difference) / 2}};
  }

 private:
  double sigma(const FallState& state) const { return square(state.radius) + square(a_ * state.n.z); }

  FallState rate_of(const FallState& state) const {
    const double r = state.radius;
    const double r2_plus_a2 = square(r) + square(a_);
    const double p = energy_ * r2_plus_a2 - a_ * angular_momentum_;
    const double delta = kerr_delta(a_, r);
    // This is (P + ṙ)/Δ, in a form that stays finite while the body falls through the horizon.
    const double w =
        state.radius_rate < 0 ? (square(r) + k_) / (p - state.radius_rate) : (p + state.radius_rate) / delta;
    const double z = state.n.z;
    return {state.radius_rate,
            2 * r * energy_ * p - (r - 1) * (square(r) + k_) - r * delta,
            state.n_rate,
            Vec3{0, 0, polar_term_ * z} - (q_plus_l2_ + 2 * polar_term_ * square(z)) * state.n,
            a_ * (w - energy_),
            r2_plus_a2 * w + a_ * (angular_momentum_ - a_ * energy_ * (1 - square(z)))};
  }

  double a_;
  double energy_, angular_momentum_, q_plus_l2_, k_;
  double polar_term_;  ///< a²(E² − 1)
  FallState first_;
};

}  // namespace

std::optional<FallingBody> fall_freely(double spin, const FallingBody& start, double proper_time,
                                       double end_radius, int max_steps) {
  assert(squared_length(start.velocity) < 1 && start.radius > end_radius &&
         end_radius > inner_horizon_radius(spin));
  const TimelikeGeodesic geodesic(spin, start);
  FallState state = geodesic.first();
  double now = start.proper_time;
  for (int steps = 0; now != proper_time; ++steps) {
    if (steps == max_steps) return std::nullopt;
    const double longest = geodesic.longest_step(state);
    const double step = std::clamp(proper_time - now, -longest, longest);
    const FallState next = geodesic.advanced(state, step);
    if (next.radius <= end_radius) {
      const double last = step * bisect(0, 1, [&](double share) {
                            return geodesic.advanced(state, share * step).radius <= end_radius;
                          });
      return geodesic.body_of(geodesic.advanced(state, last), now + last);
    }
    state = next;
    now = abs(step) < longest ? proper_time : now + step;
  }
  return now == start.proper_time ? start : geodesic.body_of(state, now);
}

Vec3 added_velocities(Vec3 velocity, Vec3 frame) {
  const double gamma = 1 / sqrt(1 - squared_length(frame));
  const double along = dot(velocity, frame);
  return 1 / (1 + along) * (1 / gamma * velocity + (1 + gamma / (1 + gamma) * along) * frame);
}

}  // namespace geodesic::internal
