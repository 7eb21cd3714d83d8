#include "geodesic/base/math/lanes.h"
#include "geodesic/base/math/series.h"
#include "geodesic/physics/transfer/panel.h"

namespace geodesic::internal {
namespace {

constexpr NodeValues kNodeNumbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

template <class T>
void locate_nodes(const PathStep& step, const T& time, std::size_t first, NodePanel& panel) {
  store(time, &panel.time[first]);
  store(value_at(step.u, time), &panel.u[first]);
  store(value_at(step.n[2], time), &panel.height[first]);
}

/// Returns the optical depth from the start of the panel to each node of one vector.
template <class T>
T running_depth(const PanelRule& rule, const NodeValues& depths, std::size_t first) {
  std::array<T, 4> sums = {0.0, 0.0, 0.0, 0.0};
  unrolled<kNodes>(
      [&](auto j) { sums[j % 4] = mul_add(depths[j], loaded<T>(&rule.running[j][first]), sums[j % 4]); });
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

template <class T>
double weighted_sum(const NodeValues& weights, const NodeValues& values) {
  return ordered_sum<T, kNodes>(
      [&](std::size_t i) { return loaded<T>(&weights[i]) * loaded<T>(&values[i]); });
}

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] CellMasks survey_step(const PathStep& step, const MediumBounds& bounds, NodePanel& grid) {
  using T = Simd<double, kIsa>;
  // For each of the four sides of the bounds, these are the nodes beyond it.
  std::array<std::uint64_t, 4> beyond = {};
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    locate_nodes(step, T(loaded<T>(&kNodeNumbers[i]) * (step.duration / (kNodes - 1))), i, grid);
    const T u = loaded<T>(&grid.u[i]);
    const T reach = bounds.band.max_cosine + bounds.band.max_height * u;
    beyond[0] |= lane_bits(u * bounds.outer_radius < 1.0) << i;
    beyond[1] |= lane_bits(u * bounds.inner_radius > 1.0) << i;
    beyond[2] |= lane_bits(loaded<T>(&grid.height[i]) > reach) << i;
    beyond[3] |= lane_bits(loaded<T>(&grid.height[i]) < -reach) << i;
  }
  constexpr std::uint32_t kAllCells = (1U << (kNodes - 1)) - 1;
  CellMasks cells = {kAllCells, kAllCells};
  for (const std::uint64_t nodes : beyond) {
    cells.inside &= ~static_cast<std::uint32_t>(nodes | nodes >> 1U);
    cells.touched &= ~static_cast<std::uint32_t>(nodes & nodes >> 1U);
  }
  return cells;
}

template <Isa kIsa>
[[gnu::flatten]] void place_nodes(const PanelRule& rule, const PathStep& step, const PanelSpan& span,
                                  NodePanel& panel) {
  using T = Simd<double, kIsa>;
  const double length = span.to - span.from;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const T left = 1.0 - loaded<T>(&rule.nodes[i]);
    locate_nodes(step, T(span.to - length * (span.ends_at_horizon ? square(left) : left)), i, panel);
    store(span.ends_at_horizon ? T(2 * length * left) : T(length), &panel.jacobian[i]);
  }
}

template <Isa kIsa>
[[gnu::flatten]] PanelSums sum_panel(const PanelRule& rule, const NodePanel& panel,
                                     NodeValues& transmittance) {
  using T = Simd<double, kIsa>;
  alignas(64) NodeValues depths;
  alignas(64) NodeValues lights;
  alignas(64) NodeValues shares;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>)
    store(loaded<T>(&panel.absorption[i]) * loaded<T>(&panel.jacobian[i]), &depths[i]);
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const T passing = exp(T(-min(max(running_depth<T>(rule, depths, i), 0.0), 700.0)));
    const T light = loaded<T>(&panel.emission[i]) * loaded<T>(&panel.jacobian[i]) * passing;
    store(passing, &transmittance[i]);
    store(light, &lights[i]);
    store(light * loaded<T>(&rule.weights[i]), &shares[i]);
  }
  return {weighted_sum<T>(rule.weights, depths), weighted_sum<T>(rule.weights, lights),
          abs(weighted_sum<T>(rule.roughness[0], lights)) + abs(weighted_sum<T>(rule.roughness[1], lights)),
          weighted_sum<T>(shares, panel.shift), weighted_sum<T>(shares, panel.u)};
}

template CellMasks survey_step<kKernelIsa>(const PathStep&, const MediumBounds&, NodePanel&);
template void place_nodes<kKernelIsa>(const PanelRule&, const PathStep&, const PanelSpan&, NodePanel&);
template PanelSums sum_panel<kKernelIsa>(const PanelRule&, const NodePanel&, NodeValues&);

}  // namespace geodesic::internal
