#include "geodesic/base/math/chebyshev_patch.h"
#include "geodesic/base/math/lanes.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kSide = ChebyshevPatch::kSide;

template <class T>
std::array<T, kSide> chebyshev_polynomials(const T& x) {
  std::array<T, kSide> values;
  values[0] = 1.0;
  values[1] = x;
  unrolled<kSide - 2>([&](auto k) { values[k + 2] = mul_add(x + x, values[k + 1], -values[k]); });
  return values;
}

template <class T>
T sum_of_terms(const double* next, const std::array<T, kSide>& along_x, const std::array<T, kSide>& along_y) {
  T sum = 0.0;
  unrolled<kSide>([&](auto j) {
    T row = *next++;
    unrolled<kSide - 1 - j>([&](auto i) { row = mul_add(*next++, along_x[i + 1], row); });
    sum = mul_add(row, along_y[j], sum);
  });
  return sum;
}

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void evaluate_patch(const ChebyshevPatch& patch, ChebyshevPatch::Batch& batch) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < batch.count; i += kLaneCount<T>) {
    const std::array<T, kSide> along_x = chebyshev_polynomials(loaded<T>(&batch.x[i]));
    const std::array<T, kSide> along_y = chebyshev_polynomials(loaded<T>(&batch.y[i]));
    for (std::size_t c = 0; c < ChebyshevPatch::kComponents; ++c)
      store(sum_of_terms(patch.coefficients[c].data(), along_x, along_y), &batch.values[c][i]);
  }
}

template void evaluate_patch<kKernelIsa>(const ChebyshevPatch&, ChebyshevPatch::Batch&);

}  // namespace geodesic::internal
