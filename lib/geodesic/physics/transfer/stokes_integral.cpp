#include "geodesic/physics/transfer/stokes_integral.h"

#include <limits>

#include "geodesic/base/math/shaping.h"
#include "geodesic/physics/spacetime/cgs.h"

namespace geodesic::internal {
namespace {

/// A ray stops when its transmittance falls to this. It is small because hot gas can lie behind cold.
constexpr double kLeastTransmittance = 1e-6;
/// A cell with a greater optical depth is divided, since its light comes from its near side and not its
/// middle.
constexpr double kDeepestCell = 0.25;
/// The estimated error that a ray may have, as a share of its light. The errors of cells largely cancel, so
/// the true one is smaller.
constexpr double kRayTolerance = 3e-3;
/// Errors of polarisation are compared with the polarised light, but with no less than this share of all the
/// light.
constexpr double kLeastPolarization = 0.03;
/// The second pass takes at most about this many panels more than the first. Gas of great Faraday depth would
/// take any number.
constexpr double kMostAddedPanels = 150;

bool has_stopped(const RayOperator& ray) { return ray.transmittance() <= kLeastTransmittance; }

/// Estimates the error of the midpoint rule, from the second differences of the cells' integrals.
double midpoint_error(const NodeValues& values) {
  double sum = 0;
  for (std::size_t i = 1; i + 1 < kNodes; ++i) sum += abs(values[i - 1] - 2 * values[i] + values[i + 1]);
  return sum / 24;
}

double polarized_part(double q, double u, double v) { return sqrt(q * q + u * u + v * v); }

/// Estimates the relative error that a panel gives a whole ray: in its own light, and in what it does to the
/// light from behind it.
double panel_error(const CellOperators& cells, double gain, const RayOperator& before,
                   const std::array<double, 4>& total) {
  const double scale = 1 / total[0];
  const auto behind = [&](std::size_t k) { return scale * (total[k] - before.light[k]); };
  const double weight = gain * before.transmittance() * scale;
  const double of_intensity =
      weight * midpoint_error(cells.light[0]) + behind(0) * midpoint_error(cells.depth);
  const double of_polarization = weight * (midpoint_error(cells.light[1]) + midpoint_error(cells.light[2])) +
                                 polarized_part(behind(1), behind(2), behind(3)) *
                                     (midpoint_error(cells.rotation) + midpoint_error(cells.conversion));
  return of_intensity +
         of_polarization /
             max(polarized_part(scale * total[1], scale * total[2], scale * total[3]), kLeastPolarization);
}

/// Returns the cells after which the edge of the gas is crossed, and the first and the last one if it may lie
/// within them.
CellMask cells_at_edge(const NodeValues& edge, CellMask in_gas) {
  const auto may_cross = [](double last, double before) { return (last > 0) != (2 * last - before > 0); };
  CellMask cells = (in_gas ^ in_gas >> 1U) & ((1U << (kNodes - 1)) - 1);
  if (may_cross(edge[0], edge[1])) cells |= 1U;
  if (may_cross(edge[kNodes - 1], edge[kNodes - 2])) cells |= 1U << (kNodes - 1);
  return cells;
}

CellMask cells_above(const NodeValues& values, double threshold) {
  CellMask cells = 0;
  for (std::size_t i = 0; i < kNodes; ++i) cells |= (values[i] > threshold ? 1U : 0U) << i;
  return cells;
}

}  // namespace

void StokesIntegral::start(const Path& path) {
  path_ = &path;
  panels_.clear();
  sampled_count_ = 0;
  paths_.walk(path, *this);
}

void StokesIntegral::add(const GasInterval& interval) {
  const PathStep& step = interval.step;
  double from = interval.span.from;
  while (from < interval.span.to) {
    const double rate =
        medium_.sampling() *
        medium_.cell_rate({*path_, max(value_at(step.u, from), least_u()), slope_at(step.u, from)});
    const double rest = interval.span.to - from;
    const double count = std::ceil(rest * rate / kNodes);
    const double end = from + rest / max(count, 1.0);
    panels_.push_back({&step, from, count > 1 && end > from ? end : interval.span.to, interval.gain});
    from = panels_.back().to;
  }
}

// The error of a panel falls with the square of its number of parts. For a given sum of errors, the fewest
// parts are needed if that number goes with the cube root of the panel's error.
PolarizedLight StokesIntegral::light_at(double frequency, double energy) {
  frequency_ = frequency * energy;
  const std::size_t estimated = estimate_errors();
  double roots = 0;
  for (std::size_t i = 0; i < estimated; ++i) roots += coarse_[i].root_of_error;
  const double parts_per_root =
      medium_.sampling() * min(sqrt(roots / kRayTolerance), kMostAddedPanels / max(roots, 1e-30));
  RayOperator ray;
  for (std::size_t i = 0; i < panels_.size() && !has_stopped(ray); ++i) {
    const int parts = i < estimated ? static_cast<int>(round(coarse_[i].root_of_error * parts_per_root)) : 0;
    if (i < estimated && parts < 2) {
      append_with_edges(panels_[i], coarse_[i].samples, coarse_[i].cells, ray);
    } else {
      append_parts(panels_[i], std::max(parts, 1), ray);
    }
  }
  const Stokes light = 1 / (kJanskyCgs * energy * square(energy)) *
                       Stokes{ray.light[0], ray.light[1], ray.light[2], ray.light[3]};
  if (has_stopped(ray)) return {light, 1};
  if (!path_->is_complete) return {std::numeric_limits<double>::quiet_NaN() * light, 1, true};
  return {light, clamped_unit(1 - ray.transmittance())};
}

/// Makes the first pass, and returns the number of panels that light gets through.
std::size_t StokesIntegral::estimate_errors() {
  RayOperator ray;
  std::size_t count = 0;
  for (; count < panels_.size() && !has_stopped(ray); ++count) {
    CoarsePanel& coarse = count < coarse_.size() ? coarse_[count] : coarse_.emplace_back();
    if (count == sampled_count_) sample(panels_[sampled_count_++], coarse.samples);
    coarse.before = ray;
    if (coarse.samples.in_gas == 0) continue;
    solve(coarse.samples, coarse.cells);
    append(panels_[count], coarse.cells, 0, kNodes, ray);
  }
  for (std::size_t i = 0; i < count; ++i) {
    CoarsePanel& coarse = coarse_[i];
    const bool matters = coarse.samples.in_gas != 0 && ray.light[0] > 1e-200;
    coarse.root_of_error =
        matters
            ? pow(std::clamp(panel_error(coarse.cells, panels_[i].gain, coarse.before, ray.light), 0.0, 1e3),
                  1.0 / 3)
            : 0;
  }
  return count;
}

void StokesIntegral::append_parts(const Panel& panel, int parts, RayOperator& ray) const {
  Samples samples;
  CellOperators cells;
  for (int i = 0; i < parts && !has_stopped(ray); ++i) {
    const Panel part = panel.part(1.0 * i / parts, (i + 1.0) / parts);
    sample(part, samples);
    if (samples.in_gas != 0) solve(samples, cells);
    append_with_edges(part, samples, cells, ray);
  }
}

/// Where a cell holds the edge of the gas or is optically thick, a finer panel replaces it and the next one.
void StokesIntegral::append_with_edges(const Panel& panel, const Samples& samples, const CellOperators& cells,
                                       RayOperator& ray) const {
  const bool has_gas = samples.in_gas != 0;
  const CellMask divided = cells_at_edge(samples.plasma.edge, samples.in_gas) |
                           (has_gas ? cells_above(cells.depth, kDeepestCell) : 0) | 1U << kNodes;
  for (std::size_t done = 0; done < kNodes && !has_stopped(ray);) {
    const std::size_t replaced = done + static_cast<std::size_t>(std::countr_zero(divided >> done));
    if (has_gas) append(panel, cells, done, replaced, ray);
    if (replaced == kNodes) return;
    done = std::min(replaced + 2, kNodes);
    Samples fine;
    sample(panel.part(static_cast<double>(replaced) / kNodes, static_cast<double>(done) / kNodes), fine);
    if (fine.in_gas == 0) continue;
    CellOperators fine_cells;
    solve(fine, fine_cells);
    append(panel, fine_cells, 0, kNodes, ray);
  }
}

void StokesIntegral::sample(const Panel& panel, Samples& samples) const {
  NodePanel nodes;
  with_isa(paths_.isa(), [&]<Isa kIsa>() {
    place_cells<kIsa>(*panel.step, {panel.from, panel.to, false}, least_u(), nodes);
  });
  medium_.sample(*path_, *panel.step, nodes, samples.plasma);
  samples.in_gas = cells_above(samples.plasma.edge, 0);
}

void StokesIntegral::solve(const Samples& samples, CellOperators& cells) const {
  TransferCoefficients coefficients;
  electrons_.find_coefficients(samples.plasma, frequency_, coefficients);
  with_isa(paths_.isa(), [&]<Isa kIsa>() { solve_cells<kIsa>(samples.plasma, coefficients, cells); });
}

void StokesIntegral::append(const Panel& panel, const CellOperators& cells, std::size_t first,
                            std::size_t end, RayOperator& ray) const {
  if (first < end)
    with_isa(paths_.isa(), [&]<Isa kIsa>() { append_cells<kIsa>(cells, first, end, panel.gain, ray); });
}

}  // namespace geodesic::internal
