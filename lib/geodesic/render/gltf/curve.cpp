#include "geodesic/render/gltf/curve.h"

#include <algorithm>

namespace geodesic::internal {

Quaternion GltfCurve::at(double seconds) const {
  const bool is_spline = interpolation == Interpolation::cubic_spline;
  const auto value = [&](std::size_t key) { return values[is_spline ? 3 * key + 1 : key]; };
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
  if (next == 0) return value(0);
  if (next == times.size() || interpolation == Interpolation::step) return value(next - 1);
  const double span = times[next] - times[next - 1];
  const double t = (seconds - times[next - 1]) / span;
  if (!is_spline)
    return is_rotation ? slerp(value(next - 1), value(next), t) : (1 - t) * value(next - 1) + t * value(next);
  const double eased = t * t * (3 - 2 * t);
  return (1 - eased) * value(next - 1) + eased * value(next) +
         span * t * (1 - t) * ((1 - t) * values[3 * next - 1] + -t * values[3 * next]);
}

}  // namespace geodesic::internal
