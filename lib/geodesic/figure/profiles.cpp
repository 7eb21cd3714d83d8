#include "geodesic/figure/profiles.h"

#include "geodesic/core/parallel.h"
#include "geodesic/spacetime/shadow.h"
#include "geodesic/trace/ray_path.h"

namespace geodesic::internal {
namespace {

constexpr int kPlotPoints = 300;

/// What one node of the lens mesh adds to a histogram, for each unit of area on the sky.
struct Emission {
  double position, weight;
};

using Emitter = std::function<Emission(const LensMap&, double radius, Point place)>;

struct Histogram {
  double low = HUGE_VAL, high = -HUGE_VAL;
  std::vector<double> sums;

  double bin_width() const { return (high - low) / static_cast<double>(sums.size()); }
  double center(std::size_t bin) const { return low + (static_cast<double>(bin) + 0.5) * bin_width(); }

  /// Exactly, for a position that is linear over the triangle.
  void add_triangle(double area, const std::array<Emission, 3>& corners) {
    std::array<double, 3> at{};
    std::ranges::transform(corners, at.begin(), [&](Emission e) { return (e.position - low) / bin_width(); });
    std::ranges::sort(at);
    const auto share_below = [&](double x) {
      if (x >= at[2]) return 1.0;
      return x <= at[1] ? square(x - at[0]) / ((at[1] - at[0]) * (at[2] - at[0]))
                        : 1 - square(at[2] - x) / ((at[2] - at[1]) * (at[2] - at[0]));
    };
    const double weight = area * (corners[0].weight + corners[1].weight + corners[2].weight) / 3;
    double given = 0;
    for (auto bin = static_cast<std::size_t>(at[0]); given < 1; ++bin) {
      const double share = share_below(static_cast<double>(bin + 1));
      sums[std::min(bin, sums.size() - 1)] += weight * (share - std::exchange(given, share));
    }
  }
};

/// Area on the sky is plain area in the coordinates (angle, b²/2), so rings of any thinness are right.
void add_mesh(const LensMesh& mesh, const std::vector<Emission>& nodes, Histogram& histogram) {
  const std::size_t stride = mesh.angles.size();
  for (std::size_t i = 0; i + stride < nodes.size(); ++i) {
    if (i % stride == stride - 1) continue;
    const double turn = mesh.angles[i % stride + 1] - mesh.angles[i % stride];
    const auto area = [&](std::size_t n) {
      return turn / 4 * (squared_length(mesh.places[n + stride]) - squared_length(mesh.places[n]));
    };
    histogram.add_triangle(area(i), {nodes[i], nodes[i + stride], nodes[i + 1]});
    histogram.add_triangle(area(i + 1), {nodes[i + 1], nodes[i + stride], nodes[i + stride + 1]});
  }
}

/// Its sums add up to 1.
Histogram over_the_sky(const Tracer& tracer, const DiskSampling& sampling, int bins, const Emitter& emit) {
  const Annulus disk = annulus_of(tracer.world().disk, tracer.world().black_hole.spin);
  Histogram histogram = {.sums = std::vector<double>(static_cast<std::size_t>(bins))};
  std::vector<std::pair<LensMesh, std::vector<Emission>>> images;
  for (int order = 0; order <= sampling.max_order; ++order) {
    const double gain = gains_of(tracer.world().disk).of(order);
    if (gain == 0) continue;
    const LensMap lens(tracer, order);
    auto& [mesh, nodes] = images.emplace_back(
        LensMesh::over(lens, disk, sampling.spokes, sampling.spokes / 2), std::vector<Emission>());
    mesh.solve(lens);
    for (const Point& place : mesh.places) {
      const Emission emission = emit(lens, mesh.radii[nodes.size() / mesh.angles.size()], place);
      nodes.push_back({emission.position, gain * emission.weight});
      histogram.low = std::min(histogram.low, emission.position);
      histogram.high = std::max(histogram.high, emission.position + 1e-12);
    }
  }
  for (const auto& [mesh, nodes] : images) add_mesh(mesh, nodes, histogram);
  double total = 0;
  for (const double sum : histogram.sums) total += sum;
  if (!(total > 0)) return {};
  for (double& sum : histogram.sums) sum /= total;
  return histogram;
}

double bending_degrees(const RayPath& path) {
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
  constexpr double kNearest = 1e-3;
  const double critical = abs(shadow_edge(spin, 90, sense > 0 ? kPi : 0).x);
  Polyline points(max_b > critical + kNearest ? kPlotPoints + 1 : 0);
  parallel_for(points.size(), [&](std::size_t i) {
    const double b =
        critical + kNearest * exp(log((max_b - critical) / kNearest) * static_cast<double>(i) / kPlotPoints);
    const RayPath path =
        ray_path({spin, distant_observer(90), {}}, {-sense * b, 0}, {.far_radius = 1e9 * b, .fineness = 0.4});
    points[i] = {b, path.fate == Fate::sky ? bending_degrees(path) : NAN};
  });
  std::erase_if(points, [](Point point) { return std::isnan(point.y); });
  return points;
}

Polyline line_profile(const Tracer& tracer, double index, int bins, const DiskSampling& sampling) {
  const Histogram histogram =
      over_the_sky(tracer, sampling, bins, [&](const LensMap& lens, double radius, Point place) {
        const double g = lens.shift(radius, place);
        return Emission{g, square(g * g) * exp(-index * log(radius))};
      });
  if (histogram.sums.empty()) return {};
  Polyline points = {{histogram.low, 0}};
  for (std::size_t bin = 0; bin < histogram.sums.size(); ++bin)
    points.push_back({histogram.center(bin), histogram.sums[bin] / histogram.bin_width()});
  points.push_back({histogram.high, 0});
  return points;
}

Polyline disk_spectrum(const Tracer& tracer, double peak_kelvin, const DiskSampling& sampling) {
  constexpr double kHertzPerKelvin = 1.380649e-23 / 6.62607015e-34;
  const Histogram by_log_temperature =
      over_the_sky(tracer, sampling, 2000, [](const LensMap& lens, double radius, Point place) {
        const double flux = square(square(lens.shift(radius, place))) * lens.emitted_flux(radius);
        return Emission{log(std::max(flux, 1e-20)) / 4, flux};
      });
  Polyline points;
  for (int i = 0; i <= kPlotPoints && !by_log_temperature.sums.empty(); ++i) {
    const double log_frequency = -6 + 9.5 * i / kPlotPoints;  // Of hν/kT at the peak.
    double sum = 0;
    for (std::size_t bin = 0; bin < by_log_temperature.sums.size(); ++bin) {
      const double x = std::min(exp(log_frequency - by_log_temperature.center(bin)), 700.0);
      sum += by_log_temperature.sums[bin] * square(x * x) / (exp(x) - 1);
    }
    points.push_back({exp(log_frequency) * peak_kelvin * kHertzPerKelvin, sum * 15 / square(kPi * kPi)});
  }
  return points;
}

}  // namespace geodesic::internal
