#include "geodesic/base/math/chebyshev_patch.h"

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kGridSide = ChebyshevPatch::kSide;
constexpr std::size_t kDegreeOfSide = kGridSide - 1;
using GridMatrix = std::array<std::array<double, kGridSide>, kGridSide>;

/// The points cos(πk/n) for k = 0 to n, and the matrices that act on the values there.
struct ChebyshevGrid {
  std::array<double, kGridSide> points;
  GridMatrix transform;   ///< This discrete cosine transform gives the Chebyshev coefficients.
  GridMatrix derivative;  ///< This gives the derivative at the points (Trefethen 2000, theorem 7).
};

ChebyshevGrid made_grid() {
  const auto cosine = [](std::size_t k) {
    return sincos_degrees(180.0 * static_cast<double>(k) / kDegreeOfSide).cos;
  };
  const auto weight = [](std::size_t k) { return k % kDegreeOfSide == 0 ? 0.5 : 1.0; };
  ChebyshevGrid grid = {};
  for (std::size_t i = 0; i < kGridSide; ++i) {
    grid.points[i] = cosine(i);
    for (std::size_t k = 0; k < kGridSide; ++k) {
      grid.transform[i][k] = 2.0 / kDegreeOfSide * weight(i) * weight(k) * cosine(i * k);
      if (k == i) continue;
      grid.derivative[i][k] = ((i + k) % 2 == 0 ? 1 : -1) * weight(k) / (weight(i) * (cosine(i) - cosine(k)));
      grid.derivative[i][i] -= grid.derivative[i][k];
    }
  }
  return grid;
}

const ChebyshevGrid& chebyshev_grid() {
  static const ChebyshevGrid kGrid = made_grid();
  return kGrid;
}

/// Applies the matrix to each line of samples. `step` is 1 for the rows, and kGridSide for the columns.
ChebyshevPatch::Samples applied_along(std::size_t step, const GridMatrix& matrix,
                                      const ChebyshevPatch::Samples& samples) {
  ChebyshevPatch::Samples result;
  for (std::size_t line = 0; line < kGridSide; ++line) {
    const std::size_t first = line * (kGridSide / step);
    for (std::size_t i = 0; i < kGridSide; ++i) {
      double sum = 0;
      unrolled<kGridSide>([&](auto k) { sum += matrix[i][k] * samples[first + k * step]; });
      result[first + i * step] = sum;
    }
  }
  return result;
}

}  // namespace

Point ChebyshevPatch::grid_point(std::size_t index) {
  return {chebyshev_grid().points[index % kSide], chebyshev_grid().points[index / kSide]};
}

std::array<ChebyshevPatch::Samples, 2> ChebyshevPatch::derivatives_of(const Samples& samples) {
  const GridMatrix& derivative = chebyshev_grid().derivative;
  return {applied_along(1, derivative, samples), applied_along(kSide, derivative, samples)};
}

double ChebyshevPatch::fit(std::size_t component, const Samples& samples) {
  const GridMatrix& transform = chebyshev_grid().transform;
  const Samples terms = applied_along(kSide, transform, applied_along(1, transform, samples));
  double error = 0;
  std::size_t kept = 0;
  for (std::size_t j = 0; j < kSide; ++j) {
    for (std::size_t i = 0; i < kSide; ++i) {
      if (i + j < kSide) coefficients[component][kept++] = terms[j * kSide + i];
      if (i + j + 1 >= kSide) error += abs(terms[j * kSide + i]);
    }
  }
  return error;
}

void ChebyshevPatch::evaluate(Batch& batch, Isa isa) const {
  assert(batch.count <= Batch::kCapacity);
  with_isa(isa, [&]<Isa kIsa>() { evaluate_patch<kIsa>(*this, batch); });
}

}  // namespace geodesic::internal
