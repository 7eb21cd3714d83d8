#include "geodesic/physics/simulation/dump_grid.h"

#include "geodesic/base/color/rgb.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

/// Solves for x₂ by Newton's method, and by bisection wherever that leaves the bracket. θ rises with x₂.
double x2_at(const DumpGrid& grid, double x1, double past_equator, double guess) {
  double low = 0.5;
  double high = 1;
  for (int round = 0; round < 60; ++round) {
    const PolarAngle angle = polar_angle(grid, x1, guess);
    const double change = (past_equator - angle.past_equator) / angle.by_x2;
    if (abs(change) < 1e-8) break;
    (change > 0 ? low : high) = guess;
    guess = guess + change > low && guess + change < high ? guess + change : (low + high) / 2;
  }
  return guess;
}

}  // namespace

// With y = 2x₂ − 1, MKS has θ − π/2 = πy/2 − ½(1 − hslope) sin πy. FMKS blends that into a polynomial in y,
// with a weight that decays outwards.
PolarAngle polar_angle(const DumpGrid& grid, double x1, double x2) {
  const double y = 2 * x2 - 1;
  const SinCos<double> wave = sincos(kPi * y);
  const PolarAngle plain = {kPi / 2 * y - (1 - grid.hslope) / 2 * wave.sin, 0,
                            kPi * (1 - (1 - grid.hslope) * wave.cos)};
  if (!grid.funky) return plain;
  const auto [knee, power, smoothing] = *grid.funky;
  const double norm = kPi / 2 / (1 + pow(1 / knee, power) / (power + 1));
  const double growth = pow(abs(y) / knee, power);
  const double excess = norm * y * (1 + growth / (power + 1)) - plain.past_equator;
  const double weight = exp_negative(max(smoothing * (x1 - grid.start[0]), 0.0));
  return {plain.past_equator + weight * excess, -smoothing * weight * excess,
          linear_mix(plain.by_x2, 2 * norm * (1 + growth), weight)};
}

PolarTable::PolarTable(const DumpGrid& grid) : entries((grid.size[0] + 1) * kColumns) {
  parallel_for(grid.size[0] + 1, [&](std::size_t row) {
    const double x1 = grid.coordinate(0, static_cast<double>(row));
    double x2 = 0.5;
    for (std::size_t column = 0; column < kColumns; ++column) {
      x2 = x2_at(grid, x1, 2 * atan2(static_cast<double>(column), double{kSteps}), x2);
      const PolarAngle angle = polar_angle(grid, x1, x2);
      entries[row * kColumns + column] = {static_cast<float>(x2 - 0.5), static_cast<float>(angle.by_x1),
                                          static_cast<float>(angle.by_x2), 0};
    }
  });
}

}  // namespace geodesic::internal
