#include "geodesic/render/styles/color/sky_fit.h"

#include <cassert>

namespace geodesic::internal {
namespace {

using GridValues = ChebyshevPatch::Samples;

constexpr double kMostRelativeShiftError = 1e-5;
/// The Jacobian's determinant is 0 on a critical curve. If it varies by more than this factor over the grid,
/// that may happen between the grid's points.
constexpr double kWidestDeterminantRange = 10;

/// Returns a lower bound on the angle on the sky that a step of unit length spans anywhere on the grid. This
/// is the Jacobian's smaller singular value, which is at least its determinant over its Frobenius norm. The
/// result is 0 near a critical curve.
double least_stretch(std::span<const RaySet::Ray> rays, std::span<const GridValues, 3> directions) {
  const std::array slopes = {ChebyshevPatch::derivatives_of(directions[0]),
                             ChebyshevPatch::derivatives_of(directions[1]),
                             ChebyshevPatch::derivatives_of(directions[2])};
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  double least_square = HUGE_VAL;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const auto along = [&](std::size_t axis) {
      return Vec3{slopes[0][axis][i], slopes[1][axis][i], slopes[2][axis][i]};
    };
    const double determinant = dot(rays[i].sky, cross(along(0), along(1)));
    lowest = std::min(lowest, determinant);
    highest = std::max(highest, determinant);
    least_square =
        std::min(least_square, square(determinant) / (squared_length(along(0)) + squared_length(along(1))));
  }
  const bool is_regular =
      kWidestDeterminantRange * lowest > highest || kWidestDeterminantRange * highest < lowest;
  return is_regular ? sqrt(least_square) : 0;
}

}  // namespace

std::optional<SkyFit> SkyFit::of(std::span<const RaySet::Ray> rays) {
  std::array<GridValues, ChebyshevPatch::kComponents> values = {};
  assert(rays.size() == values[0].size());
  for (std::size_t i = 0; i < rays.size(); ++i) {
    if (rays[i].fate != Fate::sky) return std::nullopt;
    values[0][i] = rays[i].sky.x;
    values[1][i] = rays[i].sky.y;
    values[2][i] = rays[i].sky.z;
    values[3][i] = rays[i].shift;
  }
  const double stretch = least_stretch(rays, std::span(values).first<3>());
  if (stretch == 0) return std::nullopt;
  SkyFit fit;
  const Vec3 error = {fit.patch.fit(0, values[0]), fit.patch.fit(1, values[1]), fit.patch.fit(2, values[2])};
  fit.displacement = length(error) / stretch;
  if (!(fit.patch.fit(3, values[3]) <= kMostRelativeShiftError * std::ranges::min(values[3])))
    return std::nullopt;
  return fit;
}

}  // namespace geodesic::internal
