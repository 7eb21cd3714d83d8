// Small computations that together run every SIMD kernel. They need no library but the standard one, so they
// can be built for another CPU and run under an emulator.
#pragma once

#include <bit>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "geodesic/base/core/isa.h"
#include "geodesic/base/math/random.h"
#include "geodesic/render/camera/camera.h"

namespace geodesic::internal {

struct KernelCase {
  std::string name;
  /// The kernels whose results enter the hash, as paths below lib/geodesic.
  std::vector<std::string> kernels;
  /// Runs the case with one instruction set, and returns a hash of every bit of the results.
  std::function<std::uint64_t(Isa)> hash;
};

std::vector<KernelCase> solver_cases();
std::vector<KernelCase> volume_cases();
std::vector<KernelCase> polarized_cases();
std::vector<KernelCase> noise_cases();
std::vector<KernelCase> math_cases();

/// All NaNs count as one value, because the sign of a NaN differs between x86 and ARM.
inline std::uint64_t hash_of(std::initializer_list<double> values) {
  std::uint64_t hash = 1;
  for (const double value : values)
    hash = hash_bits(hash ^ (std::isnan(value) ? 0 : std::bit_cast<std::uint64_t>(value)));
  return hash;
}

/// The rays through the pixel centres of one row, which must fit into one batch.
inline RayBatch rays_of_row(const Camera& camera, const Frame& frame, int row) {
  std::vector<Point> points(static_cast<std::size_t>(frame.width));
  for (int column = 0; Point & point : points) point = frame.pixel_center(column++, row);
  RayBatch rays;
  camera->aim(points, rays);
  return rays;
}

}  // namespace geodesic::internal
