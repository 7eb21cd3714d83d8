#include "geodesic/render/post/spherical_blur.h"

#include <algorithm>
#include <vector>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/shaping.h"
#include "geodesic/render/post/picture_surface.h"

namespace geodesic::internal {
namespace {

/// Each implicit Euler step spreads a point into a two-sided exponential, and several approach a Gaussian.
constexpr int kDiffusionSteps = 8;
/// This floor keeps the exponential tails out of the denormal numbers, which are slow.
constexpr double kFaintestLight = 1e-30;

/// Returns the circumference of the parallel that lies this many rows from the top, over that of the equator.
double girth_at(double row, int height) { return sincos_degrees(180 * row / height).sin; }

/// Applies y ← (1 − decay)x + decay·y along a closed row. The first round only finds the value that comes
/// round.
template <class Row>
void smear_around(const Row& begin, const Row& end, double decay) {
  double carried = 0;
  for (auto value = begin; value != end; ++value)
    carried = decay * carried + (1 - decay) * (*value + kFaintestLight);
  if (decay > 0) carried /= 1 - exp_negative(-static_cast<double>(end - begin) * log(decay));
  for (auto value = begin; value != end; ++value) {
    carried = decay * carried + (1 - decay) * (*value + kFaintestLight);
    *value = static_cast<float>(carried);
  }
}

/// Solves (1 + 2k)yᵢ − k(yᵢ₋₁ + yᵢ₊₁) = xᵢ on each row, where 2k is the variance in its pixels. That factors
/// into one recursive filter in each direction.
void diffuse_along_parallels(Channel& light, int width, int height, double variance) {
  for_each_row(height, [&](int row) {
    const double k = variance / 2 / square(2 * kPi / width * girth_at(row + 0.5, height));
    const double decay = std::min(2 * k / (1 + 2 * k + sqrt(1 + 4 * k)), 1 - 1e-9);
    const std::span<float> values = light.row(row);
    smear_around(values.begin(), values.end(), decay);
    smear_around(values.rbegin(), values.rend(), decay);
  });
}

/// Solves the same equation down each column, by the Thomas algorithm. The flow between two rows is in
/// proportion to the length of their common border, and a row's capacity to its area.
void diffuse_along_meridians(Channel& light, int width, int height, double variance) {
  const double k = variance / 2 / square(kPi / height);
  struct Elimination {
    double own, above, below;
  };
  std::vector<Elimination> rows;
  for (int row = 0; row < height; ++row) {
    const double area = girth_at(row + 0.5, height);
    const double above = k * girth_at(row, height);
    const double below = k * girth_at(row + 1, height);
    const double pivot = area + below + above * (rows.empty() ? 1 : 1 - rows.back().below);
    rows.push_back({area / pivot, above / pivot, below / pivot});
  }
  parallel_chunks(static_cast<std::size_t>(width), 256, [&](std::size_t begin, std::size_t end) {
    const auto combine = [&](int row, double own, int other_row, double other) {
      const std::span<float> values = light.row(row);
      const std::span<const float> others = light.row(other_row);
      for (std::size_t i = begin; i < end; ++i)
        values[i] = static_cast<float>(own * values[i] + other * others[i]);
    };
    const auto step = [&](int row) { return rows[static_cast<std::size_t>(row)]; };
    for (int row = 0; row < height; ++row) combine(row, step(row).own, std::max(row - 1, 0), step(row).above);
    for (int row = height - 2; row >= 0; --row) combine(row, 1, row + 1, step(row).below);
  });
}

}  // namespace

// The parallels come last, so that the row around each pole ends up even.
Channel blurred_on_sphere(const Channel& panorama, int width, int height, Point deviation) {
  assert(deviation.x >= 0 && deviation.y >= 0);
  Channel light = channel_from(
      width, height, [&](int column, int row) { return panorama.at(column, row) + kFaintestLight; });
  for (int step = 0; step < kDiffusionSteps; ++step) {
    diffuse_along_meridians(light, width, height, square(deviation.y) / kDiffusionSteps);
    diffuse_along_parallels(light, width, height, square(deviation.x) / kDiffusionSteps);
  }
  return light;
}

}  // namespace geodesic::internal
