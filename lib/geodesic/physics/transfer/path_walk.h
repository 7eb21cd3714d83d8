// Finds the parts of rays that lie in a medium. Grey, coloured and polarised transfer all integrate over
// them.
#pragma once

#include <bit>
#include <utility>

#include "geodesic/base/math/bisection.h"
#include "geodesic/physics/geodesics/solver_kind.h"
#include "geodesic/physics/transfer/image_orders.h"
#include "geodesic/physics/transfer/panel.h"

namespace geodesic::internal {

struct TimeInterval {
  double from, to;
};

/// Narrows `kept`, a part of [0, 1], to where a linear function with these values at 0 and 1 is positive.
[[gnu::always_inline]] inline void keep_positive(double at_start, double at_end, TimeInterval& kept) {
  if (at_start < 0 && at_end < 0) kept.to = -1;
  if ((at_start < 0) == (at_end < 0)) return;
  const double root = at_start / (at_start - at_end);
  kept = at_start < 0 ? TimeInterval{std::max(kept.from, root), kept.to}
                      : TimeInterval{kept.from, std::min(kept.to, root)};
}

/// A part of a step that lies within a medium's bounds and belongs to one image order.
struct GasInterval {
  const PathStep& step;
  PanelSpan span;
  double gain;  ///< That of its image order.
};

/// Divides one path into GasIntervals. `Integral` takes them through `add`, from the camera backwards, until
/// it says that it `is_opaque`.
template <class Integral>
class PathWalk {
 public:
  PathWalk(const MediumBounds& bounds, const OrderGains& gains, double horizon, Isa isa, Integral& integral)
      : bounds_(bounds), horizon_(horizon), isa_(isa), integral_(integral), orders_(gains) {}

  void run(const Path& path) {
    for (std::size_t i = 0; i < path.step_count && !integral_.is_opaque(); ++i) {
      step_ = &path.steps[i];
      orders_.enter(*step_);
      walk_step(*step_);
    }
  }

 private:
  /// Passes on the parts of the step that lie within the bounds. To find them, u = 1/r and cos θ
  /// are interpolated linearly between sixteen points.
  void walk_step(const PathStep& step) {
    const double cell = step.duration / (kNodes - 1);
    NodePanel grid;
    CellMasks cells = {};
    with_isa(isa_, [&]<Isa kIsa>() { cells = survey_step<kIsa>(step, bounds_, grid); });
    TimeInterval open = {0, 0};
    for (std::uint32_t left = cells.touched; left != 0;) {
      const auto first = static_cast<std::size_t>(std::countr_zero(left));
      // Consecutive cells that lie wholly inside are taken together.
      const auto whole_cells = static_cast<std::size_t>(std::countr_one(cells.inside >> first));
      const std::size_t i = first + std::max<std::size_t>(whole_cells, 1) - 1;
      left &= ~1U << i;
      const TimeInterval kept = whole_cells > 0 ? TimeInterval{0, 1} : inside(grid, i);
      if (kept.to <= kept.from) continue;
      const double from = grid.time[first] + kept.from * cell;
      if (from > open.to + 1e-9 * cell) pass_on(std::exchange(open, {from, from}), false);
      open.to = grid.time[i] + kept.to * cell;
      if (grid.u[i + 1] * horizon_ < 1 || bounds_.inner_radius > horizon_) continue;
      if (kept.to < 1 && depth_past_horizon(open.to + cell / 16) >= 0)
        return pass_on({open.from, time_at_horizon({grid.time[i], grid.time[i + 1]}, open.to)}, true);
    }
    pass_on(open, false);
  }

  double depth_past_horizon(double time) const { return value_at(step_->u, time) * horizon_ - 1; }

  /// Uses Newton's method from the guess. That can fail near |a| = 1, where a ray turns just inside the
  /// horizon.
  double time_at_horizon(TimeInterval cell, double guess) const {
    for (int round = 0; round < 4 && guess >= cell.from && guess <= cell.to; ++round) {
      const double excess = depth_past_horizon(guess) / (slope_at(step_->u, guess) * horizon_);
      guess -= excess;
      if (abs(excess) < 1e-9 * (cell.to - cell.from)) return guess;
    }
    return bisect(cell.from, cell.to, [&](double time) { return depth_past_horizon(time) >= 0; });
  }

  /// Returns the part of the cell from node i to node i + 1 that is within the bounds, in fractions of the
  /// cell.
  TimeInterval inside(const NodePanel& grid, std::size_t i) const {
    const auto [inner_radius, outer_radius, band] = bounds_;
    const double u0 = grid.u[i];
    const double u1 = grid.u[i + 1];
    TimeInterval kept = {0, 1};
    keep_positive(u0 * outer_radius - 1, u1 * outer_radius - 1, kept);
    keep_positive(1 - u0 * inner_radius, 1 - u1 * inner_radius, kept);
    for (const double side : {-1.0, 1.0}) {
      keep_positive(band.max_cosine + band.max_height * u0 + side * grid.height[i],
                    band.max_cosine + band.max_height * u1 + side * grid.height[i + 1], kept);
    }
    return kept;
  }

  /// Splits an interval where the image order changes.
  void pass_on(TimeInterval interval, bool ends_at_horizon) {
    while (interval.from < interval.to && !integral_.is_opaque()) {
      const ImageOrders::Stretch stretch = orders_.stretch_from(interval.from);
      const double end = std::min(stretch.end, interval.to);
      integral_.add({*step_, {interval.from, end, ends_at_horizon && end == interval.to}, stretch.gain});
      interval.from = end;
    }
  }

  const MediumBounds& bounds_;
  double horizon_;
  Isa isa_;
  Integral& integral_;
  ImageOrders orders_;
  const PathStep* step_ = nullptr;
};

/// What transfer needs to know of a scene, apart from its medium.
struct TransferSetup {
  const SolverKind& solver;
  double spin;
  Observer observer;
  Isa isa;
  OrderGains gains = OrderGains::of_list({1});
};

/// Traces rays through a medium's bounds, and walks along their paths.
class MediumPaths {
 public:
  /// The solver must be an exact one.
  MediumPaths(const MediumBounds& bounds, RayOutputs wanted, const TransferSetup& setup)
      : bounds_(bounds),
        wanted_(wanted),
        gains_(setup.gains),
        isa_(setup.isa),
        // Counting the image orders takes the whole path, and not only its steps near the gas.
        band_(gains_.is_uniform() ? bounds.band : EquatorialBand()),
        solver_(setup.solver
                    .build_paths({setup.spin,
                                  setup.observer,
                                  {bounds.inner_radius, gains_.is_uniform() ? bounds.outer_radius : 1e30}},
                                 isa_)
                    .value()) {}

  const MediumBounds& bounds() const { return bounds_; }
  const Observer& observer() const { return solver_.observer(); }
  Isa isa() const { return isa_; }

  /// Calls `visit(index, path)` for each ray.
  template <class Visit>
  void for_each_path(const RayBatch& rays, const Visit& visit) const {
    PathGroup& paths = paths_of_thread();
    for (std::size_t first = 0; first < rays.count; first += paths.size()) {
      solver_.trace(rays, first, wanted_, paths, band_);
      for (std::size_t i = first; i < std::min(first + paths.size(), rays.count); ++i)
        visit(i, paths[i - first]);
    }
  }

  template <class Integral>
  void walk(const Path& path, Integral& integral) const {
    PathWalk<Integral>(bounds_, gains_, solver_.horizon(), isa_, integral).run(path);
  }

 private:
  static PathGroup& paths_of_thread() {
    thread_local PathGroup paths;
    return paths;
  }

  MediumBounds bounds_;
  RayOutputs wanted_;
  OrderGains gains_;
  Isa isa_;
  EquatorialBand band_;
  PathSolver solver_;
};

}  // namespace geodesic::internal
