#include "geodesic/render/styles/figure/profiles.h"

#include <cassert>

#include "geodesic/base/core/parallel.h"
#include "geodesic/physics/emitters/page_thorne.h"
#include "geodesic/physics/geodesics/ray_polyline.h"
#include "geodesic/physics/spacetime/shadow.h"

namespace geodesic::internal {
namespace {

constexpr int kPlotPoints = 300;

double bending_degrees(const RayPolyline& path) {
  double swept = 0;
  std::array<double, 3> last = {1, 0, 0};
  for (const auto& point : path.points) {
    swept += atan2(last[0] * point[1] - last[1] * point[0], last[0] * point[0] + last[1] * point[1]);
    last = point;
  }
  return abs(swept) * 180 / kPi - 180;
}

}  // namespace

Polyline emitted_flux_profile(double spin, const Annulus& disk) {
  const PageThorne emission(spin);
  Polyline points;
  for (int i = 0; i <= kPlotPoints; ++i) {
    const double radius = disk.inner_radius * exp(log(disk.outer_radius / disk.inner_radius) *
                                                  square(static_cast<double>(i) / kPlotPoints));
    points.push_back({radius, emission.flux(sqrt(radius)) / emission.peak_flux()});
  }
  return points;
}

Polyline deflection_profile(double spin, double sense, double max_b) {
  assert(sense == 1 || sense == -1);
  constexpr double kNearest = 1e-3;
  const double critical = abs(shadow_edge(spin, 90, sense > 0 ? kPi : 0).x);
  Polyline points(max_b > critical + kNearest ? kPlotPoints + 1 : 0);
  parallel_for(points.size(), [&](std::size_t i) {
    const double b =
        critical + kNearest * exp(log((max_b - critical) / kNearest) * static_cast<double>(i) / kPlotPoints);
    const RayPolyline path = ray_polyline({spin, distant_observer(90), {}}, {-sense * b, 0, 1},
                                          {.far_radius = 1e9 * b, .fineness = 0.4});
    points[i] = {b, path.fate == Fate::sky ? bending_degrees(path) : NAN};
  });
  std::erase_if(points, [](Point point) { return std::isnan(point.y); });
  return points;
}

Polyline line_profile(const Tracer& tracer, double index, int bins, const DiskSampling& sampling) {
  // I_ν/ν³ is constant along a ray, so the flux of the whole line is boosted by g⁴.
  const auto line = [&](const LensMap& lens, double radius, Point place) {
    const double g = lens.shift(radius, place);
    return HistogramSample{g, square(g * g) * exp(-index * log(radius))};
  };
  const Histogram histogram = sky_histogram(tracer, sampling, bins, {line, true});
  if (histogram.sums.empty()) return {};
  Polyline points = {{histogram.low, 0}};
  for (std::size_t bin = 0; bin < histogram.sums.size(); ++bin)
    points.push_back({histogram.center(bin), histogram.sums[bin] / histogram.bin_width()});
  points.push_back({histogram.high, 0});
  return points;
}

Polyline disk_spectrum(const Tracer& tracer, double peak_kelvin, const DiskSampling& sampling) {
  constexpr double kHertzPerKelvin = 1.380649e-23 / 6.62607015e-34;
  // A shifted blackbody is a blackbody at gT, so the sky is binned by ln T = ¼ ln(g⁴F/F_max), with T in units
  // of the peak temperature.
  const auto log_temperature = [](const LensMap& lens, double radius, Point place) {
    const double flux = square(square(lens.shift(radius, place))) * lens.emitted_flux(radius);
    return HistogramSample{log(std::max(flux, 1e-20)) / 4, flux};
  };
  const Histogram by_log_temperature = sky_histogram(tracer, sampling, 2000, {log_temperature});
  Polyline points;
  for (int i = 0; i <= kPlotPoints && !by_log_temperature.sums.empty(); ++i) {
    const double log_frequency = -6 + 9.5 * i / kPlotPoints;  // This is ln(hν/kT) at the peak temperature.
    double sum = 0;
    for (std::size_t bin = 0; bin < by_log_temperature.sums.size(); ++bin) {
      // By Planck's law, νB_ν/B = (15/π⁴)·x⁴/(eˣ − 1) with x = hν/kT. The limit on x avoids overflow.
      const double x = std::min(exp(log_frequency - by_log_temperature.center(bin)), 700.0);
      sum += by_log_temperature.sums[bin] * square(x * x) / (exp(x) - 1);
    }
    points.push_back({exp(log_frequency) * peak_kelvin * kHertzPerKelvin, sum * 15 / square(kPi * kPi)});
  }
  return points;
}

}  // namespace geodesic::internal
