#pragma once

#include "geodesic/core/progress.h"
#include "geodesic/plate/density_grid.h"

namespace geodesic::internal {

/// The most dots that a cell should ask for: the grid then resolves all that dots can show.
inline constexpr double kFullCell = 0.5;

/// Evenly spaced points that follow the grid's density, in its coordinates.
std::vector<Point> blue_noise(const DensityGrid& density, int seed, Stage stage);

}  // namespace geodesic::internal
