#include "geodesic/verify/fit/prediction.h"

#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {
namespace {

/// Rays report their crossings out to this radius, in M, which is far beyond any shader's disk.
constexpr double kFarthestCrossing = 1e7;

void read_batch(const TracedBatch& batch, bool has_sky, std::span<PredictedRay> rays) {
  for (std::size_t i = 0; i < batch.count; ++i) {
    rays[i].energy = batch.ends.energy[i];
    rays[i].angular_momentum = batch.ends.angular_momentum[i];
    if (has_sky && batch.ends.fate_of(i) == Fate::sky) rays[i].sky = batch.ends.sky(i);
  }
  const Hits& hits = batch.hits;
  for (std::size_t row = 0; row < hits.count; ++row) {
    const auto order = static_cast<std::size_t>(hits.order[row]);
    if (order < PredictedRay::kOrders)
      rays[hits.ray[row]].crossings[order] = {1 / hits.radius[row], hits.azimuth[row]};
  }
}

/// Starts a ray as a shader does: along the pixel's direction, or with the radial part of that shortened to
/// what the observer sees.
MarchedRay marched_ray_of(const Tracer& tracer, Point point) {
  const Camera& camera = tracer.world().camera;
  const Viewpoint* view = camera->viewpoint();
  const Axes facing = facing_axes(*camera);
  Vec3 velocity = tracer.pose().to_observer(camera->direction(point));
  double radius = 1;
  if (view != nullptr) {
    radius = view->radius();
    velocity = normalized(velocity);
    velocity.z *= sqrt(std::max(1 - 2 / radius, 0.0));
    if (view->launch == RayLaunch::coordinate) velocity = normalized(velocity);
  }
  const Vec3 across = facing.to_outer(Vec3{velocity.x, velocity.y, 0});
  return {-1 * facing.forward, 1 / std::max(length(across), 1e-30) * across, view == nullptr ? 0 : 1 / radius,
          -velocity.z, radius * length(across)};
}

/// Adds what the faults change in a march without spin. Where the true ray has no result, the march's own
/// stands in.
void add_faults(const MarchedRay& march, const MarchFaults& faults, const Observation& seen,
                PredictedRay& ray) {
  if (!seen.hit) {
    const std::optional<Vec3> faulty = march.sky(faults);
    const std::optional<Vec3> right = march.sky({});
    ray.sky = faulty && right && ray.sky ? normalized(*ray.sky + *faulty - *right) : faulty;
    return;
  }
  const int lowest = seen.hit->order.value_or(0);
  for (int order = lowest; order <= (seen.hit->order && march.inverse_radius > 0 ? lowest : lowest + 1);
       ++order) {
    std::optional<PlaneCrossing>& crossing = ray.crossings[static_cast<std::size_t>(order)];
    const std::optional<double> faulty = march.inverse_radius_at_crossing(order, faults);
    const std::optional<double> right = crossing ? march.inverse_radius_at_crossing(order, {}) : std::nullopt;
    if (faulty && right && crossing) {
      crossing->inverse_radius += *faulty - *right;
    } else if (faulty) {
      const Vec3 direction = march.crossing_direction(order);
      crossing = {*faulty, atan2(direction.y, direction.x)};
    }
  }
}

void reverse_azimuths(PredictedRay& ray) {
  for (std::optional<PlaneCrossing>& crossing : ray.crossings) {
    if (crossing) crossing->azimuth = -crossing->azimuth;
  }
  if (ray.sky) ray.sky->y = -ray.sky->y;
}

/// A hit without an order is matched with the nearest crossing. A distant camera's shader may have started
/// after the first one.
Residual hit_residual(const Observation& seen, const PixelHit& hit, const PredictedRay& ray, double unit,
                      bool is_distant) {
  const int lowest = hit.order.value_or(0);
  const int highest = !hit.order ? 2 : is_distant ? lowest + 1 : lowest;
  Residual nearest;
  for (int order = lowest; order <= highest; ++order) {
    const std::optional<PlaneCrossing>& crossing = ray.crossings[static_cast<std::size_t>(order)];
    if (!crossing) continue;
    const Vec3 residual = {(unit * hit.radius * crossing->inverse_radius - 1) * seen.pixels_per_log_radius,
                           wrap_angle(crossing->azimuth - hit.azimuth.value_or(0)) * seen.pixels_per_azimuth,
                           0};
    if (!nearest || length(residual) < length(*nearest)) nearest = residual;
  }
  return nearest;
}

}  // namespace

std::vector<Point> Predictor::points_of(const World& world, const Parameters& values,
                                        std::span<const Observation> pixels) const {
  const Frame frame = world.camera->frame(size_.width, size_.height);
  const double middle = 0.5 * size_.width;
  const double stretch = (reflection_ == Reflection::mirrored ? -1 : 1) * exp(values[Parameter::log_stretch]);
  std::vector<Point> points(pixels.size());
  std::ranges::transform(pixels, points.begin(), [&](const Observation& pixel) {
    return frame.at(middle + stretch * (pixel.column + 0.5 + values[Parameter::offset_right] - middle),
                    pixel.row + 0.5 + values[Parameter::offset_down]);
  });
  return points;
}

std::vector<PredictedRay> Predictor::predict(const Parameters& values,
                                             std::span<const Observation> pixels) const {
  std::vector<PredictedRay> rays(pixels.size());
  const std::optional<World> world = parameters_.world_with(values);
  if (!world) return rays;
  RayCounts counts;
  const Annulus plane = {1.01 * horizon_radius(world->black_hole.spin), kFarthestCrossing, false};
  const Tracer tracer = Tracer(*world, isa_, counts).with_view(world->camera, plane);
  const std::vector<Point> points = points_of(*world, values, pixels);
  const bool has_sky =
      std::ranges::any_of(pixels, [](const Observation& seen) { return seen.sky != Vec3(); });
  tracer.trace(points, {.azimuth = true, .sky_direction = has_sky},
               [&](std::size_t first, const TracedBatch& batch) {
                 read_batch(batch, has_sky, std::span(rays).subspan(first));
               });
  const MarchFaults faults = values.faults();
  for (std::size_t i = 0; faults != MarchFaults() && i < rays.size(); ++i)
    add_faults(marched_ray_of(tracer, points[i]), faults, pixels[i], rays[i]);
  if (reflection_ == Reflection::azimuth_reversed) std::ranges::for_each(rays, reverse_azimuths);
  return rays;
}

std::vector<Residual> Predictor::residuals(const Parameters& values,
                                           std::span<const Observation> observations) const {
  const std::vector<PredictedRay> rays = predict(values, observations);
  const double unit = exp(values[Parameter::log_radius_unit]);
  const bool is_distant = (parameters_.available() & only(Parameter::log_distance)).none();
  std::vector<Residual> result(rays.size());
  std::ranges::transform(
      observations, rays, result.begin(), [&](const Observation& seen, const PredictedRay& ray) {
        if (seen.hit) return hit_residual(seen, *seen.hit, ray, unit, is_distant);
        return ray.sky ? Residual(seen.pixels_per_sky_angle * (*ray.sky - seen.sky)) : std::nullopt;
      });
  return result;
}

double Predictor::azimuth_offset(const Parameters& values, std::span<const Observation> observations) const {
  Point sum;
  for (std::size_t i = 0; const PredictedRay& ray : predict(values, observations)) {
    const Observation& seen = observations[i++];
    if (!seen.hit && ray.sky)
      sum = sum + Point{ray.sky->x * seen.sky.x + ray.sky->y * seen.sky.y, cross(*ray.sky, seen.sky).z};
    if (!seen.hit || !seen.hit->azimuth) continue;
    const std::optional<PlaneCrossing>& crossing =
        ray.crossings[static_cast<std::size_t>(seen.hit->order.value_or(0))];
    if (!crossing) continue;
    const auto [sin, cos] = sincos(*seen.hit->azimuth - crossing->azimuth);
    sum = sum + Point{cos, sin};
  }
  const double sign = reflection_ == Reflection::azimuth_reversed ? -1 : 1;
  return length(sum) == 0 ? 0 : sign * atan2(sum.y, sum.x) / kDegree;
}

}  // namespace geodesic::internal
