#include "geodesic/physics/transfer/transfer.h"

#include <bit>
#include <cassert>
#include <limits>

#include "geodesic/base/math/bisection.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/physics/geodesics/solver.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

/// A ray stops when its transmittance falls to this.
constexpr double kOpaque = 1e-4;
constexpr int kMaxHalvings = 12;
constexpr NodeValues kTransparent = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

struct Interval {
  double from, to;
};

/// Narrows `kept`, a part of [0, 1], to where a linear function with these values at 0 and 1 is positive.
[[gnu::always_inline]] inline void keep_positive(double at_start, double at_end, Interval& kept) {
  if (at_start < 0 && at_end < 0) kept.to = -1;
  if ((at_start < 0) == (at_end < 0)) return;
  const double root = at_start / (at_start - at_end);
  kept = at_start < 0 ? Interval{std::max(kept.from, root), kept.to}
                      : Interval{kept.from, std::min(kept.to, root)};
}

/// Integrates the transfer equation along one path: dI = T·j dτ and dT = −T·α dτ, from the camera backwards,
/// where T is the transmittance, j the emission and α the absorption.
template <class Light>
class PathIntegral {
 public:
  struct Setting {
    const Medium& medium;
    const MediumOutline& outline;
    const PathSolver& paths;
    const Tint<Light>& tint;
    PixelWidth width;
    Isa isa;
    NoiseBatch& scratch;
  };

  PathIntegral(const Setting& setting, const Path& path, double energy)
      : setting_(setting), path_(path), energy_(energy) {}

  MediumLight<Light> run() {
    for (std::size_t i = 0; i < path_.step_count && transmittance_ > kOpaque; ++i)
      integrate_step(path_.steps[i]);
    if (transmittance_ <= kOpaque) return {light_, 1};
    if (!path_.is_complete) return {std::numeric_limits<double>::quiet_NaN() * light_, 1, true};
    return {light_, 1 - transmittance_};
  }

 private:
  const MediumBounds& bounds() const { return setting_.outline.bounds; }

  /// Integrates the parts of the step that lie within the medium's outline. To find them, u = 1/r and cos θ
  /// are interpolated linearly between sixteen points.
  void integrate_step(const PathStep& step) {
    step_ = &step;
    const double cell = step.duration / (kNodes - 1);
    NodePanel grid;
    CellMasks cells = {};
    with_isa(setting_.isa, [&]<Isa kIsa>() { cells = survey_step<kIsa>(step, bounds(), grid); });
    Interval open = {0, 0};
    for (std::uint32_t left = cells.touched; left != 0;) {
      const auto first = static_cast<std::size_t>(std::countr_zero(left));
      // Consecutive cells that lie wholly inside are taken together.
      const auto whole_cells = static_cast<std::size_t>(std::countr_one(cells.inside >> first));
      const std::size_t i = first + std::max<std::size_t>(whole_cells, 1) - 1;
      left &= ~1U << i;
      const Interval kept = whole_cells > 0 ? Interval{0, 1} : inside(grid, i);
      if (kept.to <= kept.from) continue;
      const double from = grid.time[first] + kept.from * cell;
      if (from > open.to + 1e-9 * cell) integrate_interval(std::exchange(open, {from, from}), false);
      open.to = grid.time[i] + kept.to * cell;
      if (grid.u[i + 1] * setting_.paths.horizon() < 1 || bounds().inner_radius > setting_.paths.horizon())
        continue;
      if (kept.to < 1 && depth_past_horizon(open.to + cell / 16) >= 0)
        return integrate_interval({open.from, time_at_horizon({grid.time[i], grid.time[i + 1]}, open.to)},
                                  true);
    }
    integrate_interval(open, false);
  }

  double depth_past_horizon(double time) const {
    return value_at(step_->u, time) * setting_.paths.horizon() - 1;
  }

  /// Uses Newton's method from the guess. That can fail near |a| = 1, where a ray turns just inside the
  /// horizon.
  double time_at_horizon(Interval cell, double guess) const {
    for (int round = 0; round < 4 && guess >= cell.from && guess <= cell.to; ++round) {
      const double excess =
          depth_past_horizon(guess) / (slope_at(step_->u, guess) * setting_.paths.horizon());
      guess -= excess;
      if (abs(excess) < 1e-9 * (cell.to - cell.from)) return guess;
    }
    return bisect(cell.from, cell.to, [&](double time) { return depth_past_horizon(time) >= 0; });
  }

  /// Returns the part of the cell from node i to node i + 1 that is within the outline, in fractions of the
  /// cell.
  Interval inside(const NodePanel& grid, std::size_t i) const {
    const auto [inner_radius, outer_radius, band] = bounds();
    const double u0 = grid.u[i];
    const double u1 = grid.u[i + 1];
    Interval kept = {0, 1};
    keep_positive(u0 * outer_radius - 1, u1 * outer_radius - 1, kept);
    keep_positive(1 - u0 * inner_radius, 1 - u1 * inner_radius, kept);
    for (const double side : {-1.0, 1.0}) {
      keep_positive(band.max_cosine + band.max_height * u0 + side * grid.height[i],
                    band.max_cosine + band.max_height * u1 + side * grid.height[i + 1], kept);
    }
    return kept;
  }

  double panel_end(Interval interval) const {
    const auto end_at = [&](double u) {
      return std::min(interval.from + setting_.outline.longest_panel * u / std::max(path_.energy, 0.1),
                      interval.to);
    };
    const double least_u = 0.5 / bounds().outer_radius;
    // Most intervals are short enough at any radius, which saves evaluating the path.
    if (end_at(least_u) == interval.to) return interval.to;
    return end_at(max(value_at(step_->u, interval.from), least_u));
  }

  /// Divides an interval into quadrature panels that are no longer than the medium allows.
  void integrate_interval(Interval interval, bool ends_at_horizon) {
    while (interval.from < interval.to && transmittance_ > kOpaque) {
      const double end = panel_end(interval);
      integrate_panel({interval.from, end, ends_at_horizon && end == interval.to}, 0);
      interval.from = end;
    }
  }

  /// Estimates the width of the pixel's beam in the middle of a panel, in M. Near the photon orbit of a hole
  /// without spin, neighbouring rays diverge by a factor of about e^π in each half turn (Luminet 1979). The
  /// estimate only sets the width of a filter.
  double footprint_of(const NodePanel& panel) const {
    const auto middle = [](const NodeValues& values) {
      return (values[kNodes / 2 - 1] + values[kNodes / 2]) / 2;
    };
    const double swept = path_.turn_rate * (step_->start + middle(panel.time));
    const double growth = 1 + approx_exp2(std::min(1.6 * (swept - 3.1), 40.0));
    const double camera_u = setting_.paths.observer().inverse_radius;
    if (setting_.paths.observer().distant) return setting_.width * growth;
    const double r = 1 / max(middle(panel.u), 0.5 / bounds().outer_radius);
    const double chord = std::min(swept, 2.0);
    return setting_.width * growth * sqrt(square(1 / camera_u - r) + square(chord) * r / camera_u);
  }

  /// Integrates one panel, and halves it first if it is poorly resolved or optically too thick.
  void integrate_panel(const PanelSpan& span, int halvings) {
    NodePanel panel;
    with_isa(setting_.isa, [&]<Isa kIsa>() { place_nodes<kIsa>(rule_, *step_, span, panel); });
    const PanelPlace place = {path_, *step_, footprint_of(panel), setting_.scratch};
    if (!setting_.medium.sample(place, panel))
      return add_particles(panel, setting_.medium.particle_light(place, panel, kTransparent));
    alignas(64) NodeValues transmittance;
    PanelSums sums = {};
    with_isa(setting_.isa, [&]<Isa kIsa>() { sums = sum_panel<kIsa>(rule_, panel, transmittance); });
    if (needs_halving(sums) && halvings < kMaxHalvings) {
      const double middle = (span.from + span.to) / 2;
      integrate_panel({span.from, middle, false}, halvings + 1);
      if (transmittance_ > kOpaque) integrate_panel({middle, span.to, span.ends_at_horizon}, halvings + 1);
      return;
    }
    add_gas(panel, sums, setting_.medium.particle_light(place, panel, transmittance));
    transmittance_ *= exp_negative(sums.depth);
  }

  bool needs_halving(const PanelSums& sums) const {
    const double light = transmittance_ * sums.light;
    const bool is_rough = transmittance_ * sums.roughness > setting_.outline.tolerance * (total_ + light) &&
                          light > kNegligible * total_ &&
                          (sums.depth > kNegligible || sums.depth == 0 || !setting_.outline.needs_azimuth);
    return is_rough || sums.depth > kMaxPanelDepth;
  }

  /// Adds a panel's light, which is coloured once, at its mean frequency shift and radius.
  void add_gas(const NodePanel& panel, const PanelSums& sums, double particle_light) {
    if (sums.light <= 0) return add_particles(panel, particle_light);
    add(sums.light + particle_light, sums.shift_moment / sums.light, sums.light / sums.u_moment);
  }

  void add_particles(const NodePanel& panel, double light) {
    if (light > 0) add(light, 1, 1 / panel.u[kNodes / 2]);
  }

  void add(double light, double shift, double radius) {
    total_ += transmittance_ * light;
    light_ += transmittance_ * light * setting_.tint(shift / energy_, radius);
  }

  /// A panel whose share of the light, or whose optical depth, is below this is negligible when deciding to
  /// halve it.
  static constexpr double kNegligible = 1e-4;
  /// A panel with a greater optical depth is halved.
  static constexpr double kMaxPanelDepth = 24;

  const Setting& setting_;
  const PanelRule& rule_ = panel_rule();
  const Path& path_;
  double energy_;
  const PathStep* step_ = nullptr;
  double transmittance_ = 1;
  double total_ = 0;
  Light light_ = {};
};

}  // namespace

Transfer::Transfer(std::unique_ptr<Medium> medium, const SolverKind& solver, double spin,
                   const Observer& observer, Isa isa)
    : medium_(std::move(medium)),
      outline_(medium_->outline()),
      paths_(solver
                 .build_paths({spin, observer, {outline_.bounds.inner_radius, outline_.bounds.outer_radius}},
                              isa)
                 .value()),
      isa_(isa) {}

template <class Light>
void Transfer::integrate(const RayBatch& rays, std::span<const double> energies, PixelWidth width,
                         const Tint<Light>& tint, std::span<MediumLight<Light>> results) const {
  assert(results.size() >= rays.count && (energies.empty() || energies.size() >= rays.count));
  thread_local PathGroup paths;
  NoiseBatch scratch;
  // NOLINTNEXTLINE(readability-redundant-typename): clang 14 needs it.
  const typename PathIntegral<Light>::Setting setting = {*medium_, outline_, paths_, tint,
                                                         width,    isa_,     scratch};
  for (std::size_t first = 0; first < rays.count; first += paths.size()) {
    paths_.trace(rays, first, {outline_.needs_azimuth, outline_.needs_delay}, paths, outline_.bounds.band);
    for (std::size_t i = first; i < std::min(first + paths.size(), rays.count); ++i)
      results[i] = PathIntegral<Light>(setting, paths[i - first], energies.empty() ? 1 : energies[i]).run();
  }
}

template void Transfer::integrate(const RayBatch&, std::span<const double>, PixelWidth, const Tint<double>&,
                                  std::span<MediumLight<double>>) const;
template void Transfer::integrate(const RayBatch&, std::span<const double>, PixelWidth, const Tint<Rgb>&,
                                  std::span<MediumLight<Rgb>>) const;

}  // namespace geodesic::internal
