#include "geodesic/base/math/elementary.h"
#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/transfer/stokes_cells.h"

namespace geodesic::internal {
namespace {

template <class T>
using Triple = std::array<T, 3>;

template <class T>
T dot_of(const Triple<T>& a, const Triple<T>& b) {
  return mul_add(a[0], b[0], mul_add(a[1], b[1], a[2] * b[2]));
}

template <class T>
Triple<T> cross_of(const Triple<T>& a, const Triple<T>& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Returns x·a + y·b.
template <class T>
Triple<T> combined(const T& x, const Triple<T>& a, const T& y, const Triple<T>& b) {
  return {mul_add(x, a[0], y * b[0]), mul_add(x, a[1], y * b[1]), mul_add(x, a[2], y * b[2])};
}

/// The values of a function f at the eigenvalues of K, which are τ ± λ₁ and τ ± iλ₂.
template <class T>
struct EigenValues {
  T at_sum, at_difference;  ///< These are f(τ + λ₁) and f(τ − λ₁).
  T real, imaginary;        ///< These are the parts of f(τ + iλ₂).
};

/// A function of K, as identity·1 + square·N² + generator(boost, turn), where N = K − τ·1 = generator(α, ρ).
template <class T>
struct MatrixFunction {
  T identity, square;
  Triple<T> boost, turn;
};

/// The matrix K of one cell, times its length, and the functions of it that solve dS/ds = j − K S (Landi
/// Degl'Innocenti and Landi Degl'Innocenti 1985). Its diagonal is the optical depth τ. The rest, N, generates
/// a Lorentz transformation of (I, Q, U, V): a boost by the absorption α and a turn by the Faraday
/// coefficients ρ. N splits into two commuting parts, with the eigenvalues ±λ₁ and ±iλ₂.
template <class T>
class PropagationMatrix {
 public:
  PropagationMatrix(const T& depth, const Triple<T>& alpha, const Triple<T>& rho)
      : depth_(depth),
        alpha_(alpha),
        rho_(rho),
        twist_(cross_of(alpha, rho)),
        alpha2_(dot_of(alpha, alpha)),
        rho2_(dot_of(rho, rho)) {
    const T difference = alpha2_ - rho2_;
    const T product = dot_of(alpha, rho);
    // All four eigenvalues meet where α and ρ are equal in size and at right angles. The floor keeps them
    // apart.
    const T sum =
        max(sqrt(mul_add(difference, difference, 4.0 * square(product))), mul_add(alpha2_, 1e-8, 1e-70));
    const T larger2 = 0.5 * (sum + abs(difference));
    const T over_larger = inverse_sqrt(larger2);
    const T larger = larger2 * over_larger;
    const T smaller = product * over_larger;
    lambda1_ = select(difference > 0.0, larger, abs(smaller));
    lambda2_ = select(difference > 0.0, smaller, select(product < 0.0, -larger, larger));
    over_sum_ = 1.0 / mul_add(smaller, smaller, larger2);
  }

  /// Returns the eigenvalues of exp(−K).
  EigenValues<T> decay() const {
    // A phase beyond the limit is lost to rounding in any case.
    constexpr double kLargestPhase = 1e9;
    const T slowest = exp(T(-min(least_depth(), kDeepest)));
    const T ratio = exp(T(-min(lambda1_, kDeepest)));
    const T mean = slowest * ratio;
    const SinCos<T> phase = sincos(min(max(lambda2_, -kLargestPhase), kLargestPhase));
    return {mean * ratio, slowest, mean * phase.cos, -(mean * phase.sin)};
  }

  /// Returns the eigenvalues of (1 − exp(−K))/K, which turns the emission into the light that leaves the
  /// cell.
  EigenValues<T> escape(const EigenValues<T>& decay) const {
    const T size2 = mul_add(depth_, depth_, square(lambda2_));
    const auto is_small = size2 < kSmall * kSmall;
    const T over_size2 = 1.0 / max(size2, kSmall * kSmall);
    const T lost = 1.0 - decay.real;
    return {escape_at(depth_ + lambda1_, decay.at_sum), escape_at(least_depth(), decay.at_difference),
            select(is_small, 1.0 - 0.5 * depth_ + (square(depth_) - square(lambda2_)) * (1.0 / 6),
                   (lost * depth_ - decay.imaginary * lambda2_) * over_size2),
            select(is_small, lambda2_ * (depth_ * (1.0 / 3) - 0.5),
                   -(lost * lambda2_ + decay.imaginary * depth_) * over_size2)};
  }

  /// Builds a function of K from its eigenvalues. (N² + λ₂²)/(λ₁² + λ₂²) projects onto the plane of the
  /// boost.
  MatrixFunction<T> function_with(const EigenValues<T>& f) const {
    const T square_part = (0.5 * (f.at_sum + f.at_difference) - f.real) * over_sum_;
    const T odd = 0.5 * (f.at_sum - f.at_difference);
    const T along = (odd * lambda1_ + f.imaginary * lambda2_) * over_sum_;
    const T dual = (odd * lambda2_ - f.imaginary * lambda1_) * over_sum_;
    return {mul_add(square_part, square(lambda2_), f.real), square_part, combined(along, alpha_, dual, rho_),
            combined(along, rho_, T(-dual), alpha_)};
  }

  /// Calls `visit(row, column, value)` for each entry of the function's matrix.
  template <class Visit>
  void for_each_entry(const MatrixFunction<T>& f, const Visit& visit) const {
    visit(0U, 0U, mul_add(f.square, alpha2_, f.identity));
    const T diagonal = f.identity - f.square * rho2_;
    unrolled<3>([&](auto k) {
      constexpr std::size_t kNext = (k + 1) % 3;
      constexpr std::size_t kLast = (k + 2) % 3;
      visit(0U, k + 1, f.boost[k] - f.square * twist_[k]);
      visit(k + 1, 0U, mul_add(f.square, twist_[k], f.boost[k]));
      visit(k + 1, k + 1, mul_add(f.square, mul_add(alpha_[k], alpha_[k], square(rho_[k])), diagonal));
      const T symmetric = f.square * mul_add(alpha_[k], alpha_[kNext], rho_[k] * rho_[kNext]);
      visit(k + 1, kNext + 1, symmetric + f.turn[kLast]);
      visit(kNext + 1, k + 1, symmetric - f.turn[kLast]);
    });
  }

 private:
  static constexpr double kDeepest = 150;
  /// Below this size of z, a series gives (1 − exp(−z))/z without cancellation.
  static constexpr double kSmall = 1e-4;

  T least_depth() const { return max(T(depth_ - lambda1_), 0.0); }

  static T escape_at(const T& z, const T& decay) {
    return select(z < kSmall, mul_add(z, mul_add(z, 1.0 / 6, -0.5), 1.0), (1.0 - decay) / max(z, kSmall));
  }

  T depth_;
  Triple<T> alpha_, rho_, twist_;
  T alpha2_, rho2_;
  T lambda1_, lambda2_, over_sum_;
};

/// Rounds to a multiple of about 1e-30, so that the powers of a negligible number do not become denormal,
/// which is slow.
template <class T>
T flushed(const T& x) {
  return (x + 1e-14) - 1e-14;
}

template <class T>
void solve_vector(const PlasmaCells& plasma, const TransferCoefficients& given, std::size_t first,
                  CellOperators& cells) {
  const auto at = [first](const NodeValues& values) { return loaded<T>(&values[first]); };
  // No light notices that an absurdly deep cell is shortened, and the powers of its depth stay finite.
  const T rate = at(given.absorption_i) + abs(at(given.conversion)) + abs(at(given.rotation));
  const T length = select(at(plasma.edge) > 0.0, min(at(plasma.length), 1e40 / (rate + 1e-200)), 0.0);
  const auto in_ray_basis = [&](const T& linear, const T& circular) {
    return Triple<T>{linear * at(plasma.q), linear * at(plasma.u), circular};
  };
  const auto depths = [&](const NodeValues& linear, const NodeValues& circular) {
    return in_ray_basis(flushed(T(at(linear) * length)), flushed(T(at(circular) * length)));
  };
  const T depth = at(given.absorption_i) * length;
  const PropagationMatrix<T> matrix(depth, depths(given.absorption_q, given.absorption_v),
                                    depths(given.conversion, given.rotation));
  const EigenValues<T> decay = matrix.decay();
  matrix.for_each_entry(matrix.function_with(decay),
                        [&](std::size_t row, std::size_t column, const T& value) {
                          store(value, &cells.mueller[row][column][first]);
                        });
  // The specific intensity over the cube of the frequency is constant along a ray.
  const T weight = length / (square(at(plasma.energy)) * at(plasma.energy));
  const Triple<T> polarized = in_ray_basis(weight * at(given.emission_q), weight * at(given.emission_v));
  const std::array<T, 4> emission = {weight * at(given.emission_i), polarized[0], polarized[1], polarized[2]};
  std::array<T, 4> light = {0.0, 0.0, 0.0, 0.0};
  matrix.for_each_entry(matrix.function_with(matrix.escape(decay)),
                        [&](std::size_t row, std::size_t column, const T& value) {
                          light[row] = mul_add(value, emission[column], light[row]);
                        });
  unrolled<4>([&](auto row) { store(light[row], &cells.light[row][first]); });
  store(depth, &cells.depth[first]);
  store(at(given.conversion) * length, &cells.conversion[first]);
  store(at(given.rotation) * length, &cells.rotation[first]);
}

constexpr NodeValues kCellMiddles = {0.5, 1.5, 2.5,  3.5,  4.5,  5.5,  6.5,  7.5,
                                     8.5, 9.5, 10.5, 11.5, 12.5, 13.5, 14.5, 15.5};

/// A column of a Mueller matrix. Each lane is computed alone and without fusing, so every instruction set
/// gives the same bits.
using Column = double __attribute__((vector_size(32)));

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void place_cells(const PathStep& step, const PanelSpan& span, double least_u,
                                  NodePanel& nodes) {
  using T = Simd<double, kIsa>;
  const T duration = (span.to - span.from) / kNodes;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const T time = mul_add(loaded<T>(&kCellMiddles[i]), duration, span.from);
    store(time, &nodes.time[i]);
    store(duration, &nodes.jacobian[i]);
    store(max(value_at(step.u, time), least_u), &nodes.u[i]);
    store(value_at(step.n[2], time), &nodes.height[i]);
  }
}

template <Isa kIsa>
[[gnu::flatten]] void solve_cells(const PlasmaCells& plasma, const TransferCoefficients& coefficients,
                                  CellOperators& cells) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) solve_vector<T>(plasma, coefficients, i, cells);
}

template <Isa kIsa>
[[gnu::flatten]] void append_cells(const CellOperators& cells, std::size_t first, std::size_t end,
                                   double gain, RayOperator& ray) {
  std::array<Column, 4> columns;
  Column light;
  unrolled<4>([&](auto k) { std::memcpy(&columns[k], ray.columns[k].data(), sizeof(Column)); });
  std::memcpy(&light, ray.light.data(), sizeof(Column));
  for (std::size_t i = first; i < end; ++i) {
    const auto multiply = [&](const auto& entry, Column& product) {
      product = (columns[0] * entry(0U) + columns[1] * entry(1U)) +
                (columns[2] * entry(2U) + columns[3] * entry(3U));
    };
    Column added;
    multiply([&](std::size_t row) { return cells.light[row][i]; }, added);
    light += gain * added;
    std::array<Column, 4> next;
    unrolled<4>(
        [&](auto k) { multiply([&](std::size_t row) { return cells.mueller[row][k][i]; }, next[k]); });
    unrolled<4>([&](auto k) { columns[k] = next[k]; });
  }
  unrolled<4>([&](auto k) { std::memcpy(ray.columns[k].data(), &columns[k], sizeof(Column)); });
  std::memcpy(ray.light.data(), &light, sizeof(Column));
}

template void place_cells<kKernelIsa>(const PathStep&, const PanelSpan&, double, NodePanel&);
template void solve_cells<kKernelIsa>(const PlasmaCells&, const TransferCoefficients&, CellOperators&);
template void append_cells<kKernelIsa>(const CellOperators&, std::size_t, std::size_t, double, RayOperator&);

}  // namespace geodesic::internal
