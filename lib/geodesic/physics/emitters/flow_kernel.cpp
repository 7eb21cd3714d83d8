#include "geodesic/base/math/elementary.h"
#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/emitters/flow_model.h"

namespace geodesic::internal {
namespace {

/// The photon's frequency in the gas, −u·p, which is 1/g. The gas has u_μ ∝ (−1, 0, 0, l), with
/// l = l₀R^1.5/(1 + R) and R = r sin θ (Gold et al. 2020, eqs. 6 to 8).
template <class T>
T gas_frequency(const FlowModel& flow, const Path& path, const KerrMetric<T>& metric) {
  const T sin2_theta = max(metric.sin2_theta(), 1e-200);
  const T axial = max(T(metric.radius() * (sin2_theta * inverse_sqrt(sin2_theta))), 1e-200);
  // The covector is scaled by 1 + R, which cancels.
  const T e = 1.0 + axial;
  const T l = flow.angular_momentum * square(axial) * inverse_sqrt(axial);
  const T norm = metric.sigma() * metric.product_numerator(e, l, e, l) * metric.product_denominator();
  const T product = metric.product_numerator(e, l, path.energy, path.angular_momentum);
  return select(norm > 0x1p-1000, max(T(product * inverse_sqrt(norm)), 1e-30), 1e-30);
}

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void sample_flow(const FlowModel& flow, const Path& path, NodePanel& panel) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const T r = 1.0 / loaded<T>(&panel.u[i]);
    const T cos2 = square(loaded<T>(&panel.height[i]));
    const KerrMetric<T> metric(flow.spin, r, loaded<T>(&panel.height[i]));
    const T frequency = gas_frequency(flow, path, metric);
    const T root_of_shift = inverse_sqrt(frequency);
    const T shift = square(root_of_shift);
    const T log_density =
        -0.5 * (r * r * (1 / (flow.radius * flow.radius)) + flow.flattening * flow.flattening * cos2);
    const T exponent = flow.spectral_index == 0
                           ? log_density
                           : log_density - flow.spectral_index * (log(frequency) + flow.log_frequency);
    const T column = metric.sigma() * exp(min(max(exponent, -700.0), 300.0));
    store(flow.emissivity * column * shift * shift, &panel.emission[i]);
    store(flow.opacity * column * shift * root_of_shift, &panel.absorption[i]);
    store(shift, &panel.shift[i]);
  }
}

template void sample_flow<kKernelIsa>(const FlowModel&, const Path&, NodePanel&);

}  // namespace geodesic::internal
