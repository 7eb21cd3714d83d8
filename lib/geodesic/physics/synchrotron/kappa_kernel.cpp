#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/synchrotron/kappa.h"

namespace geodesic::internal {
namespace {

/// The logarithms of the factors by which a coefficient's two power laws vary from cell to cell.
template <class T>
struct Limits {
  T low, high;

  friend Limits operator+(const Limits& a, const Limits& b) { return {a.low + b.low, a.high + b.high}; }
};

/// Returns the logarithm of the coefficient.
template <class T>
[[gnu::noinline, gnu::flatten]] T log_bridge(const KappaBridge& bridge, const Limits<T>& limits) {
  const T low = limits.low + bridge.log_low;
  const T high = limits.high + bridge.log_high;
  return min(low, high) -
         log(T(1.0 + bounded_exp(T(-bridge.sharpness * abs(T(low - high)))))) * (1 / bridge.sharpness);
}

template <class T>
class KappaFit {
 public:
  KappaFit(const KappaModel& model, const FitTerms<T>& terms)
      : model_(model),
        terms_(terms),
        width_(mul_add(terms.temperature, model.width_over_temperature, model.fixed_width)),
        x_(1.0 / (terms.transverse_ratio() * square(T(model.kappa * width_)))),
        log_x_(log(x_)),
        log_width_(log(width_)),
        log_sin_(0.5 * log(terms.sin2_angle)) {}

  PolarizedCoefficient<T> emission() const {
    const Limits<T> circular = {0.48 * log_obliquity(2.4) - log_width_ - 0.35 * log_x_,
                                0.44 * log_obliquity(2.5) - log_width_ - 0.5 * log_x_};
    return bridged(model_.emission, {log_x_ * (1.0 / 3), (1 - model_.kappa / 2) * log_x_}, circular)
        .times(terms_.emission_scale * terms_.transverse_ratio());
  }

  PolarizedCoefficient<T> absorption() const {
    const T z = model_.kappa * width_;
    const T log_scale = -3.0 * log(z);
    const Limits<T> linear = {log_scale + looked_up(model_.log_hypergeometric, z)[0] - (2.0 / 3) * log_x_,
                              log_scale - (1 + model_.kappa) / 2 * log_x_};
    const Limits<T> circular = {0.446 * log_obliquity(2.28) - log_width_ - 0.35 * log_x_,
                                0.5 * log_obliquity(2.05) - 0.928 * log_width_ - 0.5 * log_x_};
    return bridged(model_.absorption, linear, circular).times(terms_.absorption_scale);
  }

  /// Returns ρ_Q and ρ_V. The sign of ρ_Q is that of thermal electrons, which every distribution shares at
  /// high frequencies.
  std::array<T, 2> faraday() const {
    std::array<T, 2> sums = {0.0, 0.0};
    for (const KappaFaradayFit& fit : model_.faraday) {
      const std::array<T, 2> of_width = looked_up(fit.of_width, width_);
      const std::array<T, 2> of_frequency = looked_up(fit.of_frequency, x_);
      for (std::size_t k = 0; k < 2; ++k) sums[k] = sums[k] + fit.share * of_width[k] * of_frequency[k];
    }
    return {terms_.conversion_scale() * sums[0], terms_.cold_rotation() * sums[1]};
  }

 private:
  /// Returns ln(sin^−power θ − 1).
  [[gnu::noinline, gnu::flatten]] T log_obliquity(double power) const {
    return log(max(T(exp(T(-power * log_sin_)) - 1.0), 1e-40));
  }

  /// `circular` is what V has beyond the limits of I and Q.
  PolarizedCoefficient<T> bridged(const std::array<KappaBridge, 3>& bridges, const Limits<T>& linear,
                                  const Limits<T>& circular) const {
    const T log_i = log_bridge(bridges[0], linear);
    const T v = bounded_exp(T(log_bridge(bridges[2], linear + circular) - log_i));
    const PolarizedCoefficient<T> shape = {1.0, bounded_exp(T(log_bridge(bridges[1], linear) - log_i)),
                                           select(terms_.cos_angle < 0.0, -v, v)};
    return shape.limited().times(bounded_exp(log_i));
  }

  const KappaModel& model_;
  const FitTerms<T>& terms_;
  T width_, x_, log_x_, log_width_, log_sin_;
};

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void kappa_coefficients(const KappaModel& model, const PlasmaCells& plasma, double frequency,
                                         TransferCoefficients& result) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const FitTerms<T> terms(plasma, i, frequency);
    const KappaFit<T> fit(model, terms);
    const std::array<T, 2> faraday = fit.faraday();
    FitResult<T>{fit.emission(), fit.absorption(), faraday[0], faraday[1]}.store_in(result, i);
  }
}

template void kappa_coefficients<kKernelIsa>(const KappaModel&, const PlasmaCells&, double,
                                             TransferCoefficients&);

}  // namespace geodesic::internal
