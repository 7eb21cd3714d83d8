// Samples a dump along a ray. The stored variables are interpolated trilinearly in the grid's coordinates,
// and only then turned into a four-velocity and a field, as ipole does (Mościbrodzka and Gammie 2018).
#include "geodesic/base/math/four_floats.h"
#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/simulation/simulation_medium.h"
#include "geodesic/physics/simulation/stencil.h"
#include "geodesic/physics/transfer/plasma_cells.h"

namespace geodesic::internal {
namespace {

/// Where a panel's nodes are in the grid.
struct alignas(64) GridPlaces {
  NodeValues radial, polar, azimuthal;  ///< In cells from the first face.
  NodeValues off_axis;                  ///< It is negative within 1° of the axis.
};

/// What is interpolated at the nodes.
struct alignas(64) GridSamples {
  std::array<NodeFloats, 3> polar;       ///< The entries of the PolarTable, for the southern half.
  std::array<NodeFloats, 4> plasma;      ///< The members of CellPlasma.
  std::array<NodeFloats, 6> primitives;  ///< The velocity and the field.
};

/// Returns 1 in the southern half, and −1 in the northern one.
template <class T>
T hemisphere_of(const T& cos_theta) {
  return select(cos_theta > 0.0, T(-1.0), 1.0);
}

/// Returns φ in Kerr-Schild coordinates, which exceeds that of Boyer and Lindquist by ∫ a dr/Δ from infinity.
template <class T>
T azimuth_at(const SimulationModel& model, const PathStep& step, const T& time, const T& u) {
  const T twist = log(max(T((1.0 - model.outer_horizon * u) / (1.0 - model.inner_horizon * u)), 1e-9)) *
                  (model.grid.spin / (model.outer_horizon - model.inner_horizon));
  return atan2(value_at(step.n[1], time), value_at(step.n[0], time)) + value_at(step.dragging, time) + twist +
         model.camera_azimuth;
}

/// Finds the nodes' x₁ and x₃, and where the PolarTable has their x₂.
template <class T>
void locate(const SimulationModel& model, const PathStep& step, const NodePanel& nodes, std::size_t first,
            GridPlaces& places, Stencil<4>& in_table) {
  constexpr double kSinOfOneDegree = 0.01745240643728351;
  const DumpGrid& grid = model.grid;
  const T u = loaded<T>(&nodes.u[first]);
  const T radial = (-log(u) - grid.start[0]) * (1 / grid.step[0]);
  const T cos_theta = loaded<T>(&nodes.height[first]);
  const T sin_theta = sqrt(max(T(1.0 - square(cos_theta)), 0.0));
  store(radial, &places.radial[first]);
  store((azimuth_at(model, step, loaded<T>(&nodes.time[first]), u) - grid.start[2]) * (1 / grid.step[2]),
        &places.azimuthal[first]);
  store(sin_theta * (1 / kSinOfOneDegree) - 1.0, &places.off_axis[first]);
  const TapPair<T> rows = taps_around(radial);
  const TapPair<T> columns = taps_around(T(abs(cos_theta) / (1.0 + sin_theta) * double{PolarTable::kSteps}));
  unrolled<4>([&](auto k) {
    in_table.set(k, first,
                 joined(clamped(rows[k / 2], static_cast<double>(grid.size[0])),
                        clamped(columns[k % 2], PolarTable::kSteps), PolarTable::kColumns));
  });
}

/// Finds the nodes' x₂, and the eight cells around each. Beyond the first or the last centre along x₂, four
/// of them lie across the pole.
template <class T>
void find_corners(const SimulationModel& model, const NodePanel& nodes, const GridSamples& samples,
                  std::size_t first, GridPlaces& places, Stencil<8>& corners) {
  const DumpGrid& grid = model.grid;
  const auto size = [&](std::size_t axis) { return static_cast<double>(grid.size[axis]); };
  const T past_equator =
      hemisphere_of(loaded<T>(&nodes.height[first])) * loaded_floats<T>(&samples.polar[0][first]);
  const T polar = (past_equator + (0.5 - grid.start[1])) * (1 / grid.step[1]);
  store(polar, &places.polar[first]);
  const TapPair<T> shells = taps_around(T(loaded<T>(&places.radial[first]) - 0.5));
  const TapPair<T> rows = taps_around(T(polar - 0.5));
  unrolled<2>([&](auto side) {
    const auto is_across = rows[side].index < 0.0 || rows[side].index >= size(1);
    const TapPair<T> around = taps_around(
        T(loaded<T>(&places.azimuthal[first]) + select(is_across, T(model.across_pole - 0.5), -0.5)));
    unrolled<4>([&](auto k) {
      const Tap<T> ring =
          joined(clamped(shells[k / 2], size(0) - 1), clamped(rows[side], size(1) - 1), size(1));
      corners.set(4 * side + k, first, joined(ring, wrapped(around[k % 2], size(2)), size(2)));
    });
  });
}

/// Interpolates the members of `Point` from `kFirst` on.
template <class Vector, std::size_t kFirst = 0, std::size_t kTaps, class Point, std::size_t kCount>
void interpolate(const Stencil<kTaps>& stencil, const Point* grid, std::array<NodeFloats, kCount>& members) {
  for (std::size_t node = 0; node < kNodes; ++node) {
    Vector found;
    stencil.interpolate(grid, node, found);
    unrolled<kCount>([&](auto k) { members[k][node] = found[kFirst + k]; });
  }
}

/// Stores the edge of the gas, and returns whether any node is within it.
template <class T>
bool find_edge(const SimulationModel& model, const GridPlaces& places, const GridSamples& samples,
               std::size_t first, PlasmaCells& plasma) {
  const T polar = loaded<T>(&places.polar[first]);
  const T on_grid = min(polar, T(static_cast<double>(model.grid.size[1]) - polar));
  const T unmagnetized = 1.0 - loaded_floats<T>(&samples.plasma[3][first]) * (1 / model.sigma_cut);
  const T edge = min(min(unmagnetized, loaded<T>(&places.off_axis[first])), on_grid);
  store(edge, &plasma.edge[first]);
  return any(edge > 0.0);
}

template <class T>
void store_plasma(const SimulationModel& model, const RayNodes<T>& ray, const GridSamples& samples,
                  std::size_t first, PlasmaCells& plasma) {
  const auto at = [first](const NodeFloats& values) { return loaded_floats<T>(&values[first]); };
  const CarterFrame<T>& frame = ray.frame;
  const auto vector_from = [&](std::size_t k) {
    return in_kerr_schild<T>(
        {at(samples.primitives[k]), at(samples.primitives[k + 1]), at(samples.primitives[k + 2])},
        frame.radius, hemisphere_of(frame.cos_theta) * at(samples.polar[1]), at(samples.polar[2]));
  };
  const KerrSchildSpace<T> space(frame.spin, frame.radius, frame.sigma, frame.sin2_theta);
  const std::array<T, 3> field = vector_from(3);
  const double sign = model.field_sign;
  ray.store_geometry(frame.from_kerr_schild(space.four_velocity(vector_from(0))),
                     frame.from_kerr_schild({0.0, sign * field[0], sign * field[1], sign * field[2]}),
                     model.unit_length, first, plasma);
  store(model.unit_density * at(samples.plasma[0]), &plasma.density[first]);
  store(at(samples.plasma[1]), &plasma.temperature[first]);
  store(model.unit_field * at(samples.plasma[2]), &plasma.field[first]);
}

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void sample_simulation(const SimulationModel& model, const Path& path, const PathStep& step,
                                        const NodePanel& nodes, PlasmaCells& plasma) {
  using T = Simd<double, kIsa>;
  GridPlaces places;
  GridSamples samples;
  Stencil<4> in_table;
  Stencil<8> corners;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) locate<T>(model, step, nodes, i, places, in_table);
  interpolate<FourFloats>(in_table, model.polar_table, samples.polar);
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>)
    find_corners<T>(model, nodes, samples, i, places, corners);
  interpolate<FourFloats>(corners, model.plasma, samples.plasma);
  bool has_gas = false;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>)
    has_gas = find_edge<T>(model, places, samples, i, plasma) || has_gas;
  if (!has_gas) return;
  interpolate<EightFloats, 2>(corners, model.primitives, samples.primitives);
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>)
    store_plasma(model, RayNodes<T>(path, step, nodes, i), samples, i, plasma);
}

template void sample_simulation<kKernelIsa>(const SimulationModel&, const Path&, const PathStep&,
                                            const NodePanel&, PlasmaCells&);

}  // namespace geodesic::internal
