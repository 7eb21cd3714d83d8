// A panel is a stretch of a path over which light is integrated by one Gauss-Legendre rule.
#pragma once

#include "geodesic/physics/geodesics/path.h"

namespace geodesic::internal {

inline constexpr std::size_t kNodes = 16;
using NodeValues = std::array<double, kNodes>;

/// The nodes of one panel, and what a medium does at each.
struct alignas(64) NodePanel {
  NodeValues time;                  ///< Mino time since the start of the path's step.
  NodeValues jacobian;              ///< The derivative of `time` in the rule's variable.
  NodeValues u, height;             ///< 1/r and cos θ.
  NodeValues emission, absorption;  ///< The light added and the optical depth, for a unit of Mino time.
  NodeValues shift;                 ///< The frequency that the observer sees over that in the gas.
  NodeValues lag;                   ///< How long before the clock's time the light left, if the medium asks.
};

/// The Cartesian coordinates of a panel's nodes, in M.
struct alignas(64) NodePlaces {
  NodeValues x, y, z;
};

/// The space that a medium fills.
struct MediumBounds {
  double inner_radius, outer_radius;
  EquatorialBand band;
};

/// Bit i stands for the cell between nodes i and i + 1.
struct CellMasks {
  std::uint32_t inside;   ///< The cells that lie wholly within the bounds.
  std::uint32_t touched;  ///< The cells that may lie within them, wholly or in part.
};

/// Fills in `time`, `u` and `height` for nodes that are spread evenly over the step, and compares the cells
/// between them with the bounds.
template <Isa kIsa>
CellMasks survey_step(const PathStep& step, const MediumBounds& bounds, NodePanel& grid);

/// The Gauss-Legendre rule on [0, 1].
struct alignas(64) PanelRule {
  NodeValues nodes, weights;
  std::array<NodeValues, kNodes> running;  ///< Entry [j][k] is node j's weight in the integral up to node k.
  /// The weights that give the two highest Legendre coefficients, which estimate the rule's error.
  std::array<NodeValues, 2> roughness;
};

const PanelRule& panel_rule();

/// The Mino times, since the start of a step, that a panel covers.
struct PanelSpan {
  double from, to;
  /// The integrand has a square-root singularity at the horizon, which a quadratic change of variable
  /// removes.
  bool ends_at_horizon;
};

/// Fills in `time`, `jacobian`, `u` and `height`.
template <Isa kIsa>
void place_nodes(const PanelRule& rule, const PathStep& step, const PanelSpan& span, NodePanel& panel);

/// The integrals over one panel.
struct PanelSums {
  double depth;  ///< The optical depth.
  double light;  ///< The light that reaches the start of the panel.
  /// An estimate of the error of `light`, from its two highest Legendre coefficients.
  double roughness;
  double shift_moment, u_moment;  ///< The light, weighted by the shift and by u.
};

/// Integrates a panel that a medium has sampled. It also finds the share of light that gets from each node to
/// the start of the panel.
template <Isa kIsa>
PanelSums sum_panel(const PanelRule& rule, const NodePanel& panel, NodeValues& transmittance);

}  // namespace geodesic::internal
