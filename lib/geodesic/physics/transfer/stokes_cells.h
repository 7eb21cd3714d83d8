// The kernels of polarised transfer, which cuts a panel into cells with constant coefficients.
#pragma once

#include "geodesic/physics/transfer/polarized_medium.h"

namespace geodesic::internal {

/// Bit i stands for a panel's cell i.
using CellMask = std::uint32_t;

/// What each cell of a panel does to light S that passes through it: S becomes mueller·S + light.
struct alignas(64) CellOperators {
  std::array<std::array<NodeValues, 4>, 4> mueller;  ///< By row and column.
  std::array<NodeValues, 4> light;                   ///< As the camera sees it, in erg/(s cm² Hz sr).
  NodeValues depth;                                  ///< The optical depth for unpolarised light.
  NodeValues conversion, rotation;                   ///< The Faraday depths.
};

/// What the part of a ray between the camera and some point does to light.
struct alignas(64) RayOperator {
  std::array<std::array<double, 4>, 4> columns = {
      {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};  ///< Of its Mueller matrix.
  std::array<double, 4> light = {};

  /// The share of unpolarised light that gets through. No entry of the matrix is larger.
  double transmittance() const { return columns[0][0]; }
};

/// Divides the span into equal cells, and fills in `time`, `u` and `height` in the middle of each, and their
/// duration as `jacobian`. No u is less than `least_u`.
template <Isa kIsa>
void place_cells(const PathStep& step, const PanelSpan& span, double least_u, NodePanel& nodes);

/// Solves the transfer equation in each cell, exactly for its constant coefficients.
template <Isa kIsa>
void solve_cells(const PlasmaCells& plasma, const TransferCoefficients& coefficients, CellOperators& cells);

/// Extends the ray by the cells from `first` up to `end`, whose light is multiplied by `gain`.
template <Isa kIsa>
void append_cells(const CellOperators& cells, std::size_t first, std::size_t end, double gain,
                  RayOperator& ray);

}  // namespace geodesic::internal
