#pragma once

#include <optional>
#include <vector>

#include "geodesic/physics/spacetime/metric.h"

namespace geodesic::internal {

/// The coordinates x₁, x₂, x₃ of a simulation, which modify ingoing Kerr-Schild coordinates: r = exp x₁, φ =
/// x₃, and x₂ runs from 0 to 1 between the poles (Gammie, McKinney and Tóth 2003).
struct DumpGrid {
  /// The "funky" grid, FMKS, widens the cells near the poles at small radii.
  struct Funky {
    double poly_xt, poly_alpha, mks_smooth;
  };

  std::array<std::size_t, 3> size;  ///< The number of cells along each coordinate.
  std::array<double, 3> start, step;
  double spin;
  double outer_radius;
  double hslope;  ///< In the plain grid, MKS, cells at the equator are this many times as tall as their mean.
  std::optional<Funky> funky;

  std::size_t cell_count() const { return size[0] * size[1] * size[2]; }
  /// The coordinate at `index` cells from the start of an axis.
  double coordinate(std::size_t axis, double index) const { return start[axis] + index * step[axis]; }
};

/// θ − π/2 at one point, and its derivatives in x₁ and x₂.
struct PolarAngle {
  double past_equator, by_x1, by_x2;
};

PolarAngle polar_angle(const DumpGrid& grid, double x1, double x2);

/// The inverse of `polar_angle` in the southern half, as a table for kernels. It has a row for each face of
/// the cells along x₁. Its columns are even steps of tan((θ − π/2)/2), from the equator to the pole.
struct PolarTable {
  static constexpr std::size_t kSteps = 512;
  static constexpr std::size_t kColumns = kSteps + 1;

  explicit PolarTable(const DumpGrid& grid);

  /// Each holds x₂ − ½, the derivatives of θ in x₁ and in x₂, and 0.
  std::vector<std::array<float, 4>> entries;
};

/// The product of two vectors along r, θ and φ, in the Kerr-Schild metric of a surface of constant t.
template <class T>
class KerrSchildSpace {
 public:
  using Vector = std::array<T, 3>;

  KerrSchildSpace(double spin, const T& radius, const T& sigma, const T& sin2_theta)
      : z_(2.0 * radius / sigma), sigma_(sigma), sin2_theta_(sin2_theta), a_sin2_(spin * sin2_theta) {}

  T product(const Vector& p, const Vector& q) const {
    return (1.0 + z_) * (p[0] - a_sin2_ * p[2]) * (q[0] - a_sin2_ * q[2]) +
           sigma_ * (p[1] * q[1] + sin2_theta_ * p[2] * q[2]);
  }

  /// Returns the four-velocity whose projection onto the surface is `v`. The lapse is 1/√(1 + z), for z =
  /// 2r/Σ.
  FourVector<T> four_velocity(const Vector& v) const {
    const T time = sqrt(T((1.0 + product(v, v)) * (1.0 + z_)));
    return {time, v[0] - time * z_ / (1.0 + z_), v[1], v[2]};
  }

 private:
  T z_, sigma_, sin2_theta_, a_sin2_;
};

/// Turns components along x₁, x₂ and x₃ into those along r, θ and φ.
template <class T>
std::array<T, 3> in_kerr_schild(const std::array<T, 3>& v, const T& radius, const T& theta_by_x1,
                                const T& theta_by_x2) {
  return {radius * v[0], theta_by_x1 * v[0] + theta_by_x2 * v[1], v[2]};
}

}  // namespace geodesic::internal
