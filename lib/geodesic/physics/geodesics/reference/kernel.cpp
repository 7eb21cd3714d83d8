// The reference solver's main loop. This file is compiled once for each instruction set.
#include <bit>

#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/geodesics/crossing_record.h"
#include "geodesic/physics/geodesics/reference/plane_crossings.h"
#include "geodesic/physics/geodesics/reference/ray_details.h"

namespace geodesic::internal {
namespace {

constexpr double code_of(Fate fate) { return static_cast<int>(fate); }

/// Traces one SIMD vector of rays until the last of them has ended. A lane whose ray has ended goes on
/// computing, and its values are ignored. `kDetailed` says whether any of RayOutputs is wanted.
template <class T, bool kSpins, bool kDetailed>
class RayVector {
 public:
  using Mask = MaskOf<T>;

  RayVector(const ReferenceProblem& problem, const RayBatch& rays, std::size_t first, RayOutputs wanted)
      : problem_(problem),
        wanted_(wanted),
        first_(first),
        rays_left_(rays.count - first),
        photon_(launch(problem, loaded<T>(&rays.right[first]), loaded<T>(&rays.up[first]),
                       loaded<T>(&rays.forward[first]))),
        motion_(photon_, problem.spin),
        details_(problem, photon_, motion_, wanted),
        u_(problem.observer.inverse_radius),
        inward_rate_(photon_.inward_rate) {}

  void trace(TracedBatch& result) {
    if (problem_.observer.ingoing) end(comes_from_elsewhere(problem_, photon_), Fate::horizon);
    if (!wanted_.sky_direction) end_certain_escapes();
    if (problem_.has_disk && any(active_)) crossings_ = plane_crossings<kSpins>(photon_, problem_.observer);
    end(active_ && time_to_sky_ < crossings_.next, Fate::sky);
    for (int steps = 0; steps < problem_.max_steps && any(active_); ++steps) take_step(result.hits);
    write_ends(result.ends);
    for (std::size_t lane = 0; any(active_) && lane < kLaneCount<T> && lane < rays_left_; ++lane) {
      result.failed += lane_bits(active_) >> lane & 1U;
    }
  }

 private:
  /// Ends the rays that are certain to escape without meeting the disk, which saves their steps.
  void end_certain_escapes() {
    end(inward_rate_ < 0.0 && u_ < problem_.escape_u, Fate::sky);
    if (!any(active_)) return;
    const FlyBy<T> fly_by = motion_.fly_by(photon_, u_);
    end(active_ && fly_by.deepest_u < problem_.disk_outer_u, Fate::sky);
    time_to_sky_ = fly_by.duration;
  }

  void take_step(Hits& hits) {
    RadialStep<T> step;
    motion_.expand(u_, inward_rate_, step);
    if constexpr (kSpins) stop_before_bounce(active_, problem_.capture_u, step);
    const Mask crossed = active_ && crossings_.next <= step.duration;
    if (any(crossed)) cross_plane(crossed, step, hits);
    crossings_.next = crossings_.next - step.duration;
    time_to_sky_ = time_to_sky_ - step.duration;
    end(active_ && time_to_sky_ < crossings_.next, Fate::sky);
    if (!any(active_)) return;
    u_ = value_at(step.u, step.duration);
    inward_rate_ = slope_at(step.u, step.duration);

    end(active_ && inward_rate_ >= 0.0 && u_ >= problem_.capture_u, Fate::horizon);
    const Mask leaving = active_ && inward_rate_ < 0.0 && u_ < problem_.escape_u;
    if constexpr (kDetailed) {
      const Mask done = wanted_.sky_direction ? leaving && u_ <= 0.0 : leaving;
      if (wanted_.sky_direction && any(done)) details_.reach_sky(done, step, u_);
      end(done, Fate::sky);
      details_.pass_step(active_, active_ && !leaving, step);
    } else {
      end(leaving, Fate::sky);
    }
  }

  void cross_plane(Mask crossed, const RadialStep<T>& step, Hits& hits) {
    const T u = value_at(step.u, crossings_.next);
    const Mask within_edge = crossed && u > problem_.disk_inner_u;
    const Mask hit = crossed && !within_edge && u >= problem_.disk_outer_u;
    const Mask reported = hit && hit_count_ < static_cast<double>(kMaxHitsPerRay);
    if (kDetailed && wanted_.inward_rate) report_inward_rates(reported, step, hits);
    if (any(reported)) report_hits(reported, 1.0 / u, step, hits);
    hit_count_ = select(hit, hit_count_ + 1.0, hit_count_);
    record_.add(crossed, hit, within_edge);
    crossings_.next = select(crossed, crossings_.next + crossings_.interval, crossings_.next);
    if (problem_.opaque) end(hit, Fate::disk);
  }

  /// Fills the rows that `report_hits` is about to add.
  void report_inward_rates(Mask hit, const RadialStep<T>& step, Hits& hits) const {
    const auto rates = unpacked<double>(slope_at(step.u, crossings_.next));
    std::size_t row = hits.count;
    for (std::uint64_t lanes = lane_bits(hit); lanes != 0; lanes &= lanes - 1)
      hits.inward_rate[row++] = rates[static_cast<std::size_t>(std::countr_zero(lanes))];
  }

  void report_hits(Mask hit, const T& radius, const RadialStep<T>& step, Hits& hits) {
    // NOLINTNEXTLINE(misc-const-correctness): the detailed instances assign it.
    typename RayDetails<T, kSpins>::AtHit details;
    if constexpr (kDetailed) details = details_.at_hit(hit, step, crossings_.next);
    const auto radii = unpacked<double>(radius);
    const auto orders = unpacked<double>(record_.count());
    const auto azimuths = unpacked<double>(details.azimuth);
    const auto delays = unpacked<double>(details.delay);
    std::size_t row = hits.count;
    for (std::uint64_t lanes = lane_bits(hit); lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      if (lane >= rays_left_) break;
      hits.ray[row] = static_cast<std::uint32_t>(first_ + lane);
      hits.order[row] = static_cast<int>(orders[lane]);
      hits.radius[row] = radii[lane];
      if constexpr (kDetailed) {
        hits.azimuth[row] = azimuths[lane];
        hits.delay[row] = delays[lane];
      }
      ++row;
    }
    hits.count = row;
  }

  void end(Mask ended, Fate fate) {
    fate_ = select(ended, T(code_of(fate)), fate_);
    active_ = active_ && !ended;
  }

  void write_ends(RayEnds& ends) const {
    store(fate_, &ends.fate[first_]);
    store(record_.topology(fate_ <= code_of(Fate::horizon)), &ends.topology[first_]);
    store(photon_.energy, &ends.energy[first_]);
    store(photon_.angular_momentum, &ends.angular_momentum[first_]);
    if constexpr (kDetailed) {
      const Vector<T> sky = details_.sky();
      store(sky[0], &ends.sky_x[first_]);
      store(sky[1], &ends.sky_y[first_]);
      store(sky[2], &ends.sky_z[first_]);
    }
  }

  const ReferenceProblem& problem_;
  RayOutputs wanted_;
  std::size_t first_, rays_left_;
  Photon<T> photon_;
  RadialMotion<T, kSpins> motion_;
  RayDetails<T, kSpins> details_;
  PlaneCrossings<T> crossings_ = {kNever, kNever};
  CrossingRecord<T> record_;
  T u_, inward_rate_;
  T time_to_sky_ = kNever;
  T hit_count_ = 0.0;
  T fate_ = code_of(Fate::failed);
  Mask active_ = T(0.0) < T(1.0);
};

template <class T, bool kSpins, bool kDetailed>
[[gnu::noinline, gnu::flatten]] void trace_vectors(const ReferenceProblem& problem, const RayBatch& rays,
                                                   RayOutputs wanted, TracedBatch& result) {
  result.count = rays.count;
  result.failed = 0;
  result.hits.count = 0;
  for (std::size_t first = 0; first < rays.count; first += kLaneCount<T>) {
    RayVector<T, kSpins, kDetailed>(problem, rays, first, wanted).trace(result);
  }
}

}  // namespace

template <Isa kIsa>
void trace_reference(const ReferenceProblem& problem, const RayBatch& rays, RayOutputs wanted,
                     TracedBatch& result) {
  using T = Simd<double, kIsa>;
  const bool detailed = wanted.azimuth || wanted.delay || wanted.sky_direction || wanted.inward_rate;
  const auto kerr = detailed ? trace_vectors<T, true, true> : trace_vectors<T, true, false>;
  const auto schwarzschild = detailed ? trace_vectors<T, false, true> : trace_vectors<T, false, false>;
  (problem.spin == 0 ? schwarzschild : kerr)(problem, rays, wanted, result);
}

template void trace_reference<kKernelIsa>(const ReferenceProblem&, const RayBatch&, RayOutputs, TracedBatch&);

}  // namespace geodesic::internal
