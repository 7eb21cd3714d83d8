#pragma once

#include <array>

namespace geodesic::internal {

/// The Stokes parameters. On the sky their signs are the IAU's: Q > 0 is north-south, U > 0 lies 45° east of
/// north, and V > 0 is right-handed.
struct Stokes {
  double i = 0, q = 0, u = 0, v = 0;

  friend Stokes operator+(const Stokes& a, const Stokes& b) {
    return {a.i + b.i, a.q + b.q, a.u + b.u, a.v + b.v};
  }
  friend Stokes operator*(double scale, const Stokes& a) {
    return {scale * a.i, scale * a.q, scale * a.u, scale * a.v};
  }
};

/// What a ray finds in a polarised medium, at one frequency.
struct PolarizedLight {
  /// In Jy/sr, and NaN if the ray has failed. For a distant observer, north is along the projected spin axis.
  /// For any other, only I and V have a meaning.
  Stokes light = {};
  double opacity = 0;  ///< The share of unpolarised light from behind that the medium hides.
  bool has_failed = false;
};

/// One Stokes parameter, for code that treats all four alike.
struct StokesParameter {
  const char* name;
  double Stokes::*value;
};

inline constexpr std::array<StokesParameter, 4> kStokesParameters = {
    {{"I", &Stokes::i}, {"Q", &Stokes::q}, {"U", &Stokes::u}, {"V", &Stokes::v}}};

/// Multiplies Q + iU by the square of the phase of x + iy, which turns the polarisation by the angle of (x,
/// y).
inline Stokes turned_towards(const Stokes& light, double x, double y) {
  const double norm = x * x + y * y;
  if (norm == 0) return light;
  const double cos_twice = (x * x - y * y) / norm;
  const double sin_twice = 2 * x * y / norm;
  return {light.i, cos_twice * light.q - sin_twice * light.u, sin_twice * light.q + cos_twice * light.u,
          light.v};
}

}  // namespace geodesic::internal
