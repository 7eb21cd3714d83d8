#include "geodesic/render/styles/figure/beam.h"

#include <bit>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/fourier.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/drawing/geometry.h"

namespace geodesic::internal {
namespace {

/// Returns the direction of the major axis on the image plane, where east is to the left.
Point major_axis(const Beam& beam) {
  const auto [sin, cos] = sincos_degrees(beam.angle);
  return {-sin, cos};
}

/// Complex values on a square grid whose side is a power of two, row by row.
using ComplexGrid = std::vector<std::vector<Point>>;

/// Applies the two-dimensional Fourier transform, and leaves the result transposed.
void transform_grid(ComplexGrid& grid, double sign) {
  const Fourier fourier(static_cast<int>(grid.size()), sign);
  const auto transform_rows = [&] {
    parallel_for(grid.size(), [&](std::size_t i) { fourier.transform(grid[i]); });
  };
  transform_rows();
  for (std::size_t row = 0; row < grid.size(); ++row) {
    for (std::size_t column = 0; column < row; ++column) std::swap(grid[row][column], grid[column][row]);
  }
  transform_rows();
}

/// Returns the transform of the beam, scaled so that a convolution keeps the flux.
ComplexGrid beam_spectrum(const Beam& beam, double pixel_size, std::size_t side) {
  // A Gaussian's full width at half maximum is √(8 ln 2) standard deviations.
  const Point deviation = 1 / (sqrt(8 * std::numbers::ln2) * pixel_size) * Point{beam.major, beam.minor};
  const Point axis = major_axis(beam);
  const auto signed_offset = [&](std::size_t i) {
    return static_cast<double>(i) - (2 * i < side ? 0 : static_cast<double>(side));
  };
  ComplexGrid grid(side, std::vector<Point>(side));
  double sum = 0;
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      const Point offset = {signed_offset(column), -signed_offset(row)};
      const Point scaled = {dot(offset, axis) / deviation.x, dot(offset, perpendicular(axis)) / deviation.y};
      sum += grid[row][column].x = exp_negative(squared_length(scaled) / 2);
    }
  }
  // The sum falls short of the integral if the beam is wider than the grid.
  const double scale =
      1 / (std::max(sum, 2 * kPi * deviation.x * deviation.y) * square(static_cast<double>(side)));
  transform_grid(grid, -1);
  for (std::vector<Point>& row : grid) {
    for (Point& value : row) value = scale * value;
  }
  return grid;
}

}  // namespace

Polyline Beam::outline() const {
  const Point axis = major_axis(*this);
  Polyline points = circle({}, 0.5);
  for (Point& p : points) p = major * p.x * axis + minor * p.y * perpendicular(axis);
  return points;
}

void convolve(std::span<std::vector<double>> maps, const Frame& frame, const Beam& beam) {
  const auto width = static_cast<std::size_t>(frame.width);
  const std::size_t side = std::bit_ceil(2 * std::max(width, static_cast<std::size_t>(frame.height)));
  const ComplexGrid spectrum = beam_spectrum(beam, frame.pixel_size, side);
  for (std::vector<double>& map : maps) {
    if (map.empty()) continue;
    ComplexGrid grid(side, std::vector<Point>(side));
    for (std::size_t i = 0; i < map.size(); ++i) grid[i / width][i % width].x = map[i];
    transform_grid(grid, -1);
    for (std::size_t row = 0; row < side; ++row)
      std::ranges::transform(grid[row], spectrum[row], grid[row].begin(), complex_product);
    transform_grid(grid, 1);
    for (std::size_t i = 0; i < map.size(); ++i) map[i] = grid[i / width][i % width].x;
  }
}

}  // namespace geodesic::internal
