// Samples a dump along a ray. The stored variables are interpolated trilinearly in the grid's coordinates,
// and only then turned into a four-velocity and a field, as ipole does (Mościbrodzka and Gammie 2018).
#include "geodesic/base/math/four_floats.h"
#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/simulation/simulation_medium.h"
#include "geodesic/physics/transfer/plasma_cells.h"

namespace geodesic::internal {
namespace {

using NodeFloats = std::array<float, kNodes>;
/// As with FourFloats, each lane is computed alone and without fusing, so every instruction set gives the
/// same bits.
using EightFloats = float __attribute__((vector_size(32)));

/// Where a panel's nodes are.
struct alignas(64) GridPlaces {
  NodeValues radial;     ///< In cells from the first face.
  NodeValues column;     ///< In the PolarTable.
  NodeValues azimuthal;  ///< In cells from the first centre, within one period.
  NodeValues off_axis;   ///< It is negative within 1° of the axis.
};

/// What is interpolated at the nodes.
struct alignas(64) GridSamples {
  NodeFloats theta_by_x1, theta_by_x2;
  std::array<NodeFloats, 4> plasma;      ///< The members of CellPlasma.
  std::array<NodeFloats, 8> primitives;  ///< The members of Primitives.
  NodeValues polar;                      ///< In cells from the first face.
};

/// Returns φ in Kerr-Schild coordinates, which exceeds that of Boyer and Lindquist by ∫ a dr/Δ from infinity.
template <class T>
T azimuth_at(const SimulationModel& model, const PathStep& step, const T& time, const T& u) {
  const T twist = log(max(T((1.0 - model.outer_horizon * u) / (1.0 - model.inner_horizon * u)), 1e-9)) *
                  (model.grid.spin / (model.outer_horizon - model.inner_horizon));
  return atan2(value_at(step.n[1], time), value_at(step.n[0], time)) + value_at(step.dragging, time) + twist +
         model.camera_azimuth;
}

template <class T>
void locate(const SimulationModel& model, const PathStep& step, const NodePanel& nodes, std::size_t first,
            GridPlaces& places) {
  constexpr double kSinOfOneDegree = 0.01745240643728351;
  const DumpGrid& grid = model.grid;
  const T u = loaded<T>(&nodes.u[first]);
  const T radial = (-log(u) - grid.start[0]) * (1 / grid.step[0]);
  store(min(max(radial, 0.0), static_cast<double>(grid.size[0])), &places.radial[first]);
  const T cos_theta = loaded<T>(&nodes.height[first]);
  const T sin_theta = sqrt(max(T(1.0 - square(cos_theta)), 0.0));
  store(min(T(abs(cos_theta) / (1.0 + sin_theta)), 1.0) * double{PolarTable::kSteps}, &places.column[first]);
  store(sin_theta * (1 / kSinOfOneDegree) - 1.0, &places.off_axis[first]);
  const auto period = static_cast<double>(grid.size[2]);
  const T cells =
      (azimuth_at(model, step, loaded<T>(&nodes.time[first]), u) - grid.start[2]) * (1 / grid.step[2]) - 0.5;
  store(min(max(T(cells - period * round(T(cells * (1 / period) - 0.5))), 0.0), period),
        &places.azimuthal[first]);
}

/// Two neighbours along one axis, and the weight of the second.
struct Neighbors {
  std::ptrdiff_t first, second;
  float weight;
};

/// `place` is from 0 to `last`.
Neighbors neighbors_at(double place, std::ptrdiff_t last) {
  const auto first = static_cast<std::ptrdiff_t>(place);
  return {first, first < last ? first + 1 : last, static_cast<float>(place - static_cast<double>(first))};
}

/// `place` is from 0 to `period`.
Neighbors periodic_neighbors_at(double place, std::ptrdiff_t period) {
  const Neighbors found = neighbors_at(place, period);
  return {found.first < period ? found.first : 0, found.second < period ? found.second : 0, found.weight};
}

/// Interpolates between the vectors that `read(index, vector)` gives.
template <class Vector, class Read>
void interpolate(const Neighbors& neighbors, const Read& read, Vector& result) {
  Vector first;
  Vector second;
  read(neighbors.first, first);
  read(neighbors.second, second);
  result = (1 - neighbors.weight) * first + neighbors.weight * second;
}

/// Fills in x₂ and the derivatives of θ.
void invert_polar_angle(const SimulationModel& model, const GridPlaces& places, const NodePanel& nodes,
                        std::size_t i, GridSamples& samples) {
  const DumpGrid& grid = model.grid;
  const Neighbors columns = neighbors_at(places.column[i], PolarTable::kSteps);
  const auto read_row = [&](std::ptrdiff_t row, FourFloats& value) {
    const std::array<float, 4>* entries = model.polar_table + row * std::ptrdiff_t{PolarTable::kColumns};
    interpolate(
        columns, [&](std::ptrdiff_t column, FourFloats& entry) { entry = four_at(entries[column].data()); },
        value);
  };
  FourFloats found;
  interpolate(neighbors_at(places.radial[i], static_cast<std::ptrdiff_t>(grid.size[0])), read_row, found);
  if (nodes.height[i] > 0) found *= FourFloats{-1, -1, 1, 1};
  samples.polar[i] = (0.5 - grid.start[1] + double{found[0]}) * (1 / grid.step[1]);
  samples.theta_by_x1[i] = found[1];
  samples.theta_by_x2[i] = found[2];
}

/// The eight cells around a point. Beyond the first or the last centre along x₂, one pair of rings lies
/// across the pole.
class CellCorners {
 public:
  CellCorners(const SimulationModel& model, double radial, double polar, double azimuthal)
      : rows_(static_cast<std::ptrdiff_t>(model.grid.size[1])),
        period_(static_cast<std::ptrdiff_t>(model.grid.size[2])),
        radial_(neighbors_at(max(radial - 0.5, 0.0), static_cast<std::ptrdiff_t>(model.grid.size[0]) - 1)),
        polar_(neighbors_at(min(max(polar, 0.0), static_cast<double>(rows_)) + 0.5, rows_ + 1)) {
    around_[0] = around_[1] = periodic_neighbors_at(azimuthal, period_);
    if (polar_.first == 0 || polar_.second > rows_) {
      const double opposite = azimuthal + model.across_pole;
      const auto period = static_cast<double>(period_);
      around_[polar_.first == 0 ? 0 : 1] =
          periodic_neighbors_at(opposite < period ? opposite : opposite - period, period_);
    }
    polar_ = {polar_.first > 0 ? polar_.first - 1 : 0, (polar_.second > rows_ ? rows_ : polar_.second) - 1,
              polar_.weight};
  }

  /// Interpolates a struct of floats trilinearly.
  template <class Cell, class Vector>
  void interpolate_in(const Cell* cells, Vector& result) const {
    static_assert(sizeof(Cell) == sizeof(Vector));
    const auto read_row = [&](std::ptrdiff_t side, Vector& in_row) {
      const std::ptrdiff_t row = side == 0 ? polar_.first : polar_.second;
      const auto read_ring = [&](std::ptrdiff_t shell, Vector& in_ring) {
        const Cell* ring = cells + (shell * rows_ + row) * period_;
        interpolate(
            around_[static_cast<std::size_t>(side)],
            [&](std::ptrdiff_t k, Vector& cell) { std::memcpy(&cell, ring + k, sizeof(cell)); }, in_ring);
      };
      interpolate(radial_, read_ring, in_row);
    };
    interpolate({0, 1, polar_.weight}, read_row, result);
  }

 private:
  std::ptrdiff_t rows_, period_;
  Neighbors radial_, polar_;
  std::array<Neighbors, 2> around_;  ///< For each of the two rows along x₂.
};

void interpolate_cells(const SimulationModel& model, const GridPlaces& places, std::size_t i,
                       GridSamples& samples) {
  const CellCorners corners(model, places.radial[i], samples.polar[i], places.azimuthal[i]);
  FourFloats plasma;
  EightFloats primitives;
  corners.interpolate_in(model.plasma, plasma);
  corners.interpolate_in(model.primitives, primitives);
  unrolled<4>([&](auto k) { samples.plasma[k][i] = plasma[k()]; });
  unrolled<6>([&](auto k) { samples.primitives[k + 2][i] = primitives[k + 2]; });
}

/// Stores the edge of the gas, and returns whether any node is within it.
template <class T>
bool find_edge(const SimulationModel& model, const GridPlaces& places, const GridSamples& samples,
               std::size_t first, PlasmaCells& plasma) {
  const T polar = loaded<T>(&samples.polar[first]);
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
        frame.radius, at(samples.theta_by_x1), at(samples.theta_by_x2));
  };
  const KerrSchildSpace<T> space(frame.spin, frame.radius, frame.sigma, frame.sin2_theta);
  const std::array<T, 3> field = vector_from(5);
  const double sign = model.field_sign;
  ray.store_geometry(frame.from_kerr_schild(space.four_velocity(vector_from(2))),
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
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) locate<T>(model, step, nodes, i, places);
  for (std::size_t i = 0; i < kNodes; ++i) invert_polar_angle(model, places, nodes, i, samples);
  for (std::size_t i = 0; i < kNodes; ++i) interpolate_cells(model, places, i, samples);
  bool has_gas = false;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>)
    has_gas = find_edge<T>(model, places, samples, i, plasma) || has_gas;
  for (std::size_t i = 0; has_gas && i < kNodes; i += kLaneCount<T>)
    store_plasma(model, RayNodes<T>(path, step, nodes, i), samples, i, plasma);
}

template void sample_simulation<kKernelIsa>(const SimulationModel&, const Path&, const PathStep&,
                                            const NodePanel&, PlasmaCells&);

}  // namespace geodesic::internal
