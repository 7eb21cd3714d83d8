// Traces Kerr geodesics and records each step as polynomials in Mino time (Mino 2003), so that radiative
// transfer can evaluate a path at any point. Coordinates are Boyer-Lindquist, with u = 1/r.
#include <bit>

#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/geodesics/path.h"
#include "geodesic/physics/geodesics/reference/direction.h"
#include "geodesic/physics/geodesics/reference/path_integrals.h"
#include "geodesic/physics/geodesics/reference/radial_motion.h"
#include "geodesic/physics/geodesics/travel_time.h"

namespace geodesic::internal {
namespace {

/// Traces one ray in each lane of the SIMD type T.
template <class T>
class PathVector {
 public:
  PathVector(const ReferenceProblem& problem, RayOutputs wanted, EquatorialBand band, const Photon<T>& photon)
      : problem_(problem),
        band_(band),
        needs_azimuth_(wanted.azimuth),
        needs_delay_(wanted.delay),
        photon_(photon),
        motion_(photon, problem.spin),
        direction_(photon, problem.observer),
        u_(problem.observer.inverse_radius),
        inward_rate_(photon.inward_rate),
        travel_{problem.spin, photon.energy, photon.angular_momentum, photon.carter},
        elapsed_(travel_.at_camera(problem.observer.inverse_radius, inward_rate_)) {}

  void trace(Path* paths) {
    const auto energies = unpacked<double>(photon_.energy);
    const auto momenta = unpacked<double>(photon_.angular_momentum);
    const auto carters = unpacked<double>(photon_.carter);
    const auto rates = unpacked<double>(T(sqrt(abs(photon_.q_plus_l2))));
    for (std::size_t lane = 0; lane < kLaneCount<T>; ++lane) {
      paths[lane].spin = problem_.spin;
      paths[lane].energy = energies[lane];
      paths[lane].angular_momentum = momenta[lane];
      paths[lane].carter = carters[lane];
      paths[lane].turn_rate = rates[lane];
      paths[lane].step_count = 0;
    }
    auto active = !(motion_.fly_by(photon_, u_).deepest_u < problem_.disk_outer_u);
    if (problem_.observer.ingoing)
      active = leave_horizon(active && !comes_from_elsewhere(problem_, photon_), paths);
    for (int count = 0; count < problem_.max_steps && any(active); ++count) active = take_step(active, paths);
    for (std::size_t lane = 0; lane < kLaneCount<T>; ++lane)
      paths[lane].is_complete = (lane_bits(active) >> lane & 1U) == 0;
  }

 private:
  std::size_t first_axis() const { return needs_azimuth_ ? 0 : 2; }

  /// A step is too short for cos θ to turn twice. So it is nearest to the plane at one of its ends, unless it
  /// first approaches the plane and then recedes from it, or crosses it.
  MaskOf<T> may_enter_band(const T& deepest_u) const {
    const T& start = angular_.n[2][0];
    const T& end = direction_.n()[2];
    const auto has_minimum = start * angular_.n[2][1] < 0.0 && end * direction_.rate()[2] > 0.0;
    return has_minimum || start * end <= 0.0 ||
           min(abs(start), abs(end)) <= band_.max_cosine + band_.max_height * deepest_u;
  }

  /// Takes the rays of an ingoing observer to where Boyer-Lindquist coordinates are regular, and changes over
  /// to those. No gas lies on the way. Returns the lanes that are not captured.
  [[gnu::noinline]] MaskOf<T> leave_horizon(MaskOf<T> active, Path* paths) {
    const PathIntegrals<T, true> integrals(problem_, photon_, motion_);
    const double regular_u = (problem_.capture_u + 1 / problem_.outer_horizon) / 2;
    T delay = 0.0;
    for (int count = 0; count < problem_.max_steps; ++count) {
      active = active && (inward_rate_ < 0.0 || u_ < problem_.capture_u);
      auto moves = active && u_ > regular_u;
      if (!any(moves)) break;
      motion_.expand(u_, inward_rate_, radial_);
      radial_.duration = min(min(radial_.duration, direction_.expand(angular_, first_axis())),
                             time_to_cover_half(u_ - problem_.capture_u));
      const T& duration = radial_.duration;
      // A ray that turns back here is captured, and its integrals would run into the horizon's pole.
      active = active && (!moves || slope_at(radial_.u, duration) < 0.0);
      moves = moves && active;
      record(moves, paths);
      direction_.move(moves, angular_, duration, first_axis());
      dragging_[0] = dragging_[0] + integrals.dragging(moves, radial_, duration);
      const T polar_delay = problem_.spin * photon_.spin_energy * integral_to(angular_.cos2_theta, duration);
      delay = select(moves, delay + integrals.travel_time(moves, radial_, duration) + polar_delay, delay);
      time_ = select(moves, time_ + duration, time_);
      u_ = select(moves, value_at(radial_.u, duration), u_);
      inward_rate_ = select(moves, slope_at(radial_.u, duration), inward_rate_);
    }
    const double camera_radius = 1 / problem_.observer.inverse_radius;
    dragging_[0] = integrals.in_boyer_lindquist(dragging_[0], u_);
    elapsed_ = delay + integrals.closed_form_time(u_, inward_rate_) -
               (camera_radius + 2 * log(camera_radius)) - travel_.closed_form(u_, inward_rate_);
    return active;
  }

  /// Returns the time in which u would change by half of `distance`, at its present acceleration.
  T time_to_cover_half(const T& distance) const {
    const T speed = abs(inward_rate_);
    return distance / (speed + sqrt(speed * speed + abs(motion_.acceleration(u_) * distance)));
  }

  MaskOf<T> take_step(MaskOf<T> active, Path* paths) {
    motion_.expand(u_, inward_rate_, radial_);
    radial_.duration = min(radial_.duration, direction_.expand(angular_, first_axis()));
    if (needs_azimuth_) expand_dragging();
    stop_before_bounce(active, problem_.capture_u, radial_);
    const T& duration = radial_.duration;
    const T end_u = value_at(radial_.u, duration);
    const T end_rate = slope_at(radial_.u, duration);
    const auto turns = inward_rate_ > 0.0 && end_rate < 0.0;
    const T deepest_u = select(turns, T(problem_.disk_inner_u), max(u_, end_u));
    direction_.move(active, angular_, duration, first_axis());
    record(active && deepest_u > problem_.disk_outer_u && may_enter_band(deepest_u), paths);
    if (needs_azimuth_) dragging_[0] = value_at(dragging_, duration);
    const auto lag_rate = [&](const T& time) { return travel_.rate_at(radial_.u, angular_.n[2], time); };
    if (needs_delay_) elapsed_ = elapsed_ + gauss_integral(lag_rate, T(0.0), duration);
    time_ = time_ + duration;
    u_ = end_u;
    inward_rate_ = end_rate;
    return active && ((inward_rate_ >= 0.0 && u_ < problem_.capture_u) ||
                      (inward_rate_ < 0.0 && u_ >= problem_.escape_u && u_ * problem_.outer_horizon < 1.0));
  }

  /// Expands the frame-dragging angle ψ as a Taylor series, from ψ′ = (a²Lu² − 2aEu)/(1 − 2u + a²u²), which
  /// holds outside the horizon. That has a pole at the horizon, so the step is shortened until u covers only
  /// about a third of its distance to the pole.
  void expand_dragging() {
    constexpr std::size_t kTerms = 11;
    const double a = problem_.spin;
    std::array<T, kTerms> denominator;
    std::array<T, kTerms> rate;
    unrolled<kTerms>([&](auto k) {
      const T u2 = square_terms<k, 1>(radial_.u)[0];
      denominator[k] = mul_add(u2, a * a, -2.0 * radial_.u[k]);
      if constexpr (k == 0) denominator[0] = 1.0 / (denominator[0] + 1.0);
      T numerator = (a * a) * photon_.angular_momentum * u2 - (2 * a) * photon_.energy * radial_.u[k];
      unrolled<k>([&](auto j) { numerator = mul_add(-rate[j], denominator[k - j], numerator); });
      rate[k] = numerator * denominator[0];
      dragging_[k + 1] = rate[k] * (1 / (k + 1.0));
    });
    radial_.duration = min(radial_.duration, time_to_cover_half(0.7 * (1 / problem_.outer_horizon - u_)));
  }

  /// Appends the current step to the paths of the chosen lanes.
  void record(MaskOf<T> chosen, Path* paths) const {
    if (!any(chosen)) return;
    std::array<PathStep*, kLaneCount<T>> steps = {};
    for (std::size_t lane = 0; lane < kLaneCount<T>; ++lane) {
      if (paths[lane].step_count == paths[lane].steps.size()) paths[lane].grow();
      // A lane that is not chosen writes where its next step will go.
      steps[lane] = &paths[lane].steps[paths[lane].step_count];
      paths[lane].step_count += lane_bits(chosen) >> lane & 1U;
    }
    const auto scatter = [&](const T& value, const auto& place) {
      const auto lanes = unpacked<double>(value);
      for (std::size_t lane = 0; lane < kLaneCount<T>; ++lane) place(*steps[lane]) = lanes[lane];
    };
    store_transposed(radial_.u, [&](std::size_t lane) { return steps[lane]->u.data(); });
    for (std::size_t axis = first_axis(); axis < 3; ++axis)
      store_transposed(angular_.n[axis], [&](std::size_t lane) { return steps[lane]->n[axis].data(); });
    if (needs_azimuth_)
      store_transposed(dragging_, [&](std::size_t lane) { return steps[lane]->dragging.data(); });
    if (needs_delay_) scatter(elapsed_, [](PathStep& step) -> double& { return step.elapsed; });
    scatter(time_, [](PathStep& step) -> double& { return step.start; });
    scatter(radial_.duration, [](PathStep& step) -> double& { return step.duration; });
  }

  const ReferenceProblem& problem_;
  EquatorialBand band_;
  bool needs_azimuth_, needs_delay_;
  Photon<T> photon_;
  RadialMotion<T, true> motion_;
  Direction<T, true> direction_;
  RadialStep<T> radial_;
  typename Direction<T, true>::Series angular_;  // NOLINT(readability-redundant-typename): clang 14
  std::array<T, 12> dragging_ = {T(0.0)};
  T u_, inward_rate_;
  TravelTime<T> travel_;
  T elapsed_;
  T time_ = 0.0;
};

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void trace_paths(const ReferenceProblem& problem, RayOutputs wanted, EquatorialBand band,
                                  const RayBatch& rays, std::size_t first, PathGroup& paths) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < paths.size() && first + i < rays.count; i += kLaneCount<T>) {
    const Photon<T> photon = launch(problem, loaded<T>(&rays.right[first + i]),
                                    loaded<T>(&rays.up[first + i]), loaded<T>(&rays.forward[first + i]));
    PathVector<T>(problem, wanted, band, photon).trace(&paths[i]);
  }
}

template void trace_paths<kKernelIsa>(const ReferenceProblem&, RayOutputs, EquatorialBand, const RayBatch&,
                                      std::size_t, PathGroup&);

}  // namespace geodesic::internal
