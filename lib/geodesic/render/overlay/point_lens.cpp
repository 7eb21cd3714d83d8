#include "geodesic/render/overlay/point_lens.h"

#include <algorithm>
#include <cassert>

#include "geodesic/base/math/point.h"

namespace geodesic::internal {
namespace {

constexpr int kRaysInCrowd = 1024;
constexpr std::size_t kLensAngles = 768;
constexpr double kLensStep = PointLens::kLongestSweep / (kLensAngles - 1);

/// Appends one orbit, by the Runge-Kutta-Nyström method. Past infinity and past the horizon it runs on
/// straight, so that u keeps rising with the first slope.
void add_orbit(double u, double slope, std::vector<double>& orbits) {
  const auto pull = [](double at) { return std::clamp(at, 0.0, 0.6) * (3 * std::clamp(at, 0.0, 0.6) - 1); };
  for (std::size_t i = 0; i < kLensAngles; ++i) {
    orbits.push_back(u);
    const double first = pull(u);
    const double middle = pull(u + kLensStep / 2 * (slope + kLensStep / 4 * first));
    const double last = pull(u + kLensStep * (slope + kLensStep / 2 * middle));
    u += kLensStep * (slope + kLensStep / 6 * (first + 2 * middle));
    slope += kLensStep / 6 * (first + 4 * middle + last);
  }
}

}  // namespace

// The rays crowd around the critical one, where the higher images lie, and around the slope 0, which rays far
// from the hole have.
PointLens::PointLens(double camera_u) : camera_u_(camera_u) {
  const double critical =
      (camera_u < 1.0 / 3 ? 1 : -1) * sqrt(std::max(1.0 / 27 - square(camera_u) * (1 - 2 * camera_u), 0.0));
  for (int i = 0; i < kRaysInCrowd; ++i) {
    const double x = 15 * (2.0 * i / (kRaysInCrowd - 1) - 1);
    const double offset = 1e-5 * (exp(x) - exp(-x));
    slopes_.insert(slopes_.end(), {critical + offset, offset / 10});
  }
  std::ranges::sort(slopes_);
  for (const double slope : slopes_) add_orbit(camera_u, slope, orbits_);
}

double PointLens::u_at(std::size_t ray, double sweep) const {
  const double place = std::min(sweep / kLensStep, kLensAngles - 1.001);
  const auto index = static_cast<std::size_t>(place);
  const double* values = &orbits_[ray * kLensAngles + index];
  return values[0] + (place - static_cast<double>(index)) * (values[1] - values[0]);
}

std::optional<PointImage> PointLens::image_of(double radius, double sweep, double size) const {
  assert(sweep >= 0 && sweep <= kLongestSweep);
  const double u = 1 / radius;
  std::size_t low = 0;
  std::size_t high = slopes_.size() - 1;
  if (u >= 0.5 || u_at(low, sweep) >= u || u_at(high, sweep) < u) return std::nullopt;
  while (high - low > 1) (u_at((low + high) / 2, sweep) < u ? low : high) = (low + high) / 2;
  const double slope_by_u = (slopes_[high] - slopes_[low]) / (u_at(high, sweep) - u_at(low, sweep));
  const double slope = slopes_[low] + (u - u_at(low, sweep)) * slope_by_u;
  // A static camera sees the ray at tan α = across/slope, and its impact parameter b has 1/b² = across² +
  // slope².
  const double across = camera_u_ * sqrt(1 - 2 * camera_u_);
  const double impact = 1 / length(Point{across, slope});
  const double unit = camera_u_ == 0 ? 1 : across;
  return PointImage{camera_u_ == 0 ? impact : atan2(across, slope),
                    unit * impact * slope_by_u * u / sqrt(1 - 2 * u),
                    unit * impact / length(Point{radius * sincos(sweep).sin, size})};
}

}  // namespace geodesic::internal
