// Approximates a smooth function of two variables on the square [−1, 1]² by a sum of products Tᵢ(x)·Tⱼ(y) of
// Chebyshev polynomials (Trefethen 2013, chapters 3 and 4).
#pragma once

#include <array>

#include "geodesic/base/core/isa.h"
#include "geodesic/base/math/point.h"

namespace geodesic::internal {

/// The function has four components.
struct ChebyshevPatch {
  static constexpr std::size_t kComponents = 4;
  /// The function is sampled on a grid of this many Chebyshev points along each side.
  static constexpr std::size_t kSide = 8;
  /// The sum keeps the products with i + j < kSide.
  static constexpr std::size_t kTerms = kSide * (kSide + 1) / 2;

  /// The values of one component at the grid's points, row by row.
  using Samples = std::array<double, kSide * kSide>;

  /// Some points, and the function's values there.
  struct alignas(64) Batch {
    static constexpr std::size_t kCapacity = 128;
    using Column = std::array<double, kCapacity>;
    Column x{}, y{};
    std::array<Column, kComponents> values;
    std::size_t count = 0;
  };

  static Point grid_point(std::size_t index);
  /// Returns the derivatives of the interpolating polynomial at the grid's points, along x and along y.
  static std::array<Samples, 2> derivatives_of(const Samples& samples);

  /// Fits one component, and returns an estimate of its largest error. This is the sum of the magnitudes of
  /// the terms that are left out, and of the highest that are kept.
  double fit(std::size_t component, const Samples& samples);
  void evaluate(Batch& batch, Isa isa) const;

  /// Each component's coefficients are ordered by j, and then by i.
  std::array<std::array<double, kTerms>, kComponents> coefficients;
};

/// This is the SIMD kernel behind ChebyshevPatch::evaluate.
template <Isa kIsa>
void evaluate_patch(const ChebyshevPatch& patch, ChebyshevPatch::Batch& batch);

}  // namespace geodesic::internal
