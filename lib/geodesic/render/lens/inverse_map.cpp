// The mesh lies on the chart of chart.h.
#include "geodesic/render/lens/inverse_map.h"

#include <cassert>

#include "geodesic/base/core/parallel.h"
#include "geodesic/render/lens/chart.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kStride = InverseMap::kColumns + 1;
constexpr int kMaxNewtonSteps = 12;
/// Newton's method stops at a step of this many cells. The error after that step is about 1000 times smaller.
constexpr double kConvergedStep = 2e-5;
/// A cell is interpolated without tracing if its errors are below these limits. The first applies to ln r and
/// the phase, and the second to the position as a fraction of the frame's width.
constexpr double kTrustedOnDisk = 2.5e-6;
constexpr double kTrustedInFrame = 5e-7;

/// The Lagrange weights of values at −1, 0, 1 and 2, for the interpolating cubic and its derivative at `t`.
struct Cubic {
  explicit Cubic(double t)
      : value{-t * (t - 1) * (t - 2) * (1.0 / 6), (t + 1) * (t - 1) * (t - 2) / 2, -(t + 1) * t * (t - 2) / 2,
              (t + 1) * t * (t - 1) * (1.0 / 6)},
        slope{t * (1 - t / 2) - 1.0 / 3, t * (1.5 * t - 2) - 0.5, t * (1 - 1.5 * t) + 1,
              t * t / 2 - 1.0 / 6} {}

  std::array<double, 4> value, slope;
};

double step(double cells) { return min(max(cells, -1.0), 1.0); }

/// Returns the ratio of area in the picture to area on the chart, at a point of the picture.
double area_scale_at(const Tracer& tracer, Point p) {
  const Camera& camera = tracer.world().camera;
  const auto on_sphere = [&](Point q) { return normalized(tracer.pose().to_observer(camera->direction(q))); };
  const double step = 1e-7 * std::max(length(p), 1e-3);
  const Vec3 view = on_sphere(p);
  const double solid_angle =
      length(cross(on_sphere(p + Point{step, 0}) - view, on_sphere(p + Point{0, step}) - view));
  const double angle = std::max(angle_between(view, {0, 0, 1}), 1e-100);
  return square(step) / max(solid_angle, 1e-300) * sincos(angle).sin / angle;
}

/// Clamps a point to the frame, enlarged by a tenth on each side.
Point near_frame(Point p, const Frame& frame) {
  const Point reach = 0.6 * frame.extent;
  return {std::clamp(p.x, frame.center.x - reach.x, frame.center.x + reach.x),
          std::clamp(p.y, frame.center.y - reach.y, frame.center.y + reach.y)};
}

bool touches(std::span<const Point> corners, const Frame& frame) {
  const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(corners, {}, &Point::y);
  const Point nearest = {std::clamp(frame.center.x, left.x, right.x),
                         std::clamp(frame.center.y, bottom.y, top.y)};
  return frame.contains(nearest, 0.02 * length(frame.extent) + 0.1 * (right.x - left.x + top.y - bottom.y));
}

}  // namespace

InverseMap::InverseMap(const Tracer& tracer, int order, const Frame* frame, bool include_travel_time)
    : order_(order),
      spin_(tracer.world().black_hole.spin),
      disk_(tracer.world().disk->annulus(spin_)),
      clock_(tracer.clock()) {
  assert(order >= 0 && order <= kHighestOrder);
  if (frame != nullptr) frame_ = *frame;
  clock_.travel_time = clock_.travel_time && include_travel_time;
  const Tracer chart = chart_tracer(tracer);
  const LensMap lens(chart, order);
  mesh_ = LensMesh::for_disk(lens, disk_, kColumns, kRings);
  mesh_.solve(lens);
  nodes_.resize(mesh_.places.size());
  distances_.resize(nodes_.size());
  std::ranges::transform(mesh_.places, distances_.begin(), [](Point p) { return length(p); });
  parallel_for(mesh_.radii.size(), [&](std::size_t ring) {
    std::array<double, kStride> radii{};
    std::ranges::copy(trace(chart, std::span(mesh_.places).subspan(ring * kStride, kStride), radii),
                      &nodes_[ring * kStride]);
  });
  unwrap_phases();
  delays_.resize(nodes_.size());
  std::ranges::transform(nodes_, delays_.begin(), &ImagePoint::delay);
  parallel_for(mesh_.radii.size(), [&](std::size_t ring) {
    for (std::size_t column = 0; column < kStride; ++column) {
      project_to_picture(tracer, local_at({static_cast<double>(column), static_cast<double>(ring)}),
                         mesh_.radii[ring], nodes_[ring * kStride + column]);
    }
  });
  bin_cells(frame);
  is_trusted_.resize(std::size_t{kRings} * kColumns);
  if (order == 0 && frame != nullptr)
    parallel_for(kRings, [&](std::size_t band) { test_interpolation(chart, band); });
}

Tracer InverseMap::chart_tracer(const Tracer& tracer) const {
  const double inner = std::max(0.9 * disk_.inner_radius, (disk_.inner_radius + horizon_radius(spin_)) / 2);
  return tracer.with_view(chart_of(tracer.world().camera), {inner, 1.5 * disk_.outer_radius, order_ == 0});
}

std::vector<InverseMap::ImagePoint> InverseMap::trace(const Tracer& chart, std::span<const Point> points,
                                                      std::span<double> radii) const {
  std::vector<ImagePoint> found(points.size());
  chart.trace(points, {.azimuth = true, .delay = true}, [&](std::size_t first, const TracedBatch& batch) {
    const Hits& hits = batch.hits;
    for (std::size_t row = 0; row < hits.count; ++row) {
      const std::size_t ray = hits.ray[row];
      const double r = hits.radius[row];
      ImagePoint& image_point = found[first + ray];
      if (hits.order[row] < order_ && disk_.opaque && r >= disk_.inner_radius && r <= disk_.outer_radius)
        image_point.is_hidden = true;
      if (hits.order[row] != order_) continue;
      const double energy = batch.ends.energy[ray];
      const double momentum = batch.ends.angular_momentum[ray];
      radii[first + ray] = r;
      image_point.azimuth = hits.azimuth[row];
      image_point.delay = hits.delay[row];
      image_point.shift = max(orbit_frequency_shift(spin_, sqrt(r), energy, momentum), 0.0);
      image_point.doppler = energy / (energy - orbit_angular_velocity(spin_, sqrt(r)) * momentum);
      image_point.is_found = true;
    }
  });
  return found;
}

double InverseMap::phase_of(const ImagePoint& image_point, double radius) const {
  return image_point.azimuth + orbit_angular_velocity(spin_, sqrt(radius)) * clock_.lag_of(image_point.delay);
}

void InverseMap::unwrap_phases() {
  phases_.resize(nodes_.size());
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const double before = i == 0 ? 0 : phases_[i % kStride == 0 ? i - kStride : i - 1];
    const double phase = nodes_[i].is_found ? phase_of(nodes_[i], mesh_.radii[i / kStride]) : before;
    phases_[i] = phase + 2 * kPi * round((before - phase) / (2 * kPi));
  }
}

InverseMap::Local InverseMap::local_at(Point index) const {
  const double column = std::floor(min(max(index.x, -0.5 * kColumns), 1.5 * kColumns));
  const double ring = std::floor(min(max(index.y, 1.0), kRings - 2.0));
  const Cubic along(index.x - column);
  const Cubic across(index.y - ring);
  Local local = {};
  for (std::size_t i = 0; i < 4; ++i) {
    const auto shifted = static_cast<std::size_t>(column + kColumns - 1) + i;
    const std::size_t at = shifted % kColumns;
    const std::size_t whole_turns = shifted / kColumns;
    const double turns = static_cast<double>(whole_turns) - 1;
    local.angle += along.value[i] * (mesh_.angles[at] + 2 * kPi * turns);
    local.angle_slope += along.slope[i] * (mesh_.angles[at] + 2 * kPi * turns);
    Point distance;
    Point phase;
    double delay = 0;
    for (std::size_t j = 0; j < 4; ++j) {
      const std::size_t row = (static_cast<std::size_t>(ring) + j - 1) * kStride;
      const Point weights = {across.value[j], across.slope[j]};
      distance = distance + distances_[row + at] * weights;
      delay += delays_[row + at] * weights.x;
      phase = phase + (phases_[row + at] + turns * (phases_[row + kColumns] - phases_[row])) * weights;
    }
    local.distance += along.value[i] * distance.x;
    local.distance_slope += along.value[i] * distance.y;
    local.delay += along.value[i] * delay;
    local.phase += along.value[i] * phase.x;
    local.phase_slope = local.phase_slope + Point{along.slope[i] * phase.x, along.value[i] * phase.y};
  }
  return local;
}

void InverseMap::project_to_picture(const Tracer& tracer, const Local& local, double radius,
                                    ImagePoint& image_point) const {
  const Camera& camera = tracer.world().camera;
  const Vec3 view = view_of(tracer, polar(local.distance, local.angle));
  image_point.place = camera->point_of(view);
  if (tracer.pose().is_moving()) image_point.shift *= length(view);
  image_point.area = abs(local.distance * local.distance_slope * local.angle_slope) /
                     max(abs(local.phase_slope.x) * mesh_.ring_spacing(radius), 1e-12);
  if (camera->viewpoint() != nullptr)
    image_point.area *=
        area_scale_at(tracer, frame_ ? near_frame(image_point.place, *frame_) : image_point.place);
}

void InverseMap::bin_cells(const Frame* frame) {
  cells_.resize(kRings * kBins);
  for (std::size_t cell = 0; cell < std::size_t{kRings} * kColumns; ++cell) {
    const std::size_t first = cell / kColumns * kStride + cell % kColumns;
    const std::array corners = {first, first + 1, first + kStride, first + kStride + 1};
    std::array<Point, 4> places;
    std::array<double, 4> phases{};
    std::ranges::transform(corners, places.begin(), [&](std::size_t i) { return nodes_[i].place; });
    std::ranges::transform(corners, phases.begin(), [&](std::size_t i) { return phases_[i]; });
    if (!std::ranges::all_of(corners, [&](std::size_t i) { return nodes_[i].is_found; }) ||
        (frame != nullptr && !touches(places, *frame)))
      continue;
    const auto [low, high] = std::ranges::minmax(phases);
    const std::size_t count =
        high - low > 6 ? kBins : (bin_of(high + 1e-3) + kBins - bin_of(low - 1e-3)) % kBins + 1;
    for (std::size_t i = 0; i < count; ++i)
      cells_[cell / kColumns * kBins + (bin_of(low - 1e-3) + i) % kBins].push_back(
          static_cast<std::uint16_t>(cell % kColumns));
  }
}

// Cubic interpolation is worst halfway between nodes, so each cell is tested there, along both of its axes.
void InverseMap::test_interpolation(const Tracer& chart, std::size_t band) {
  std::vector<Local> locals;
  for (int column = 0; column < kColumns; ++column) {
    for (const Point half : {Point{0.5, 0}, Point{0, 0.5}})
      locals.push_back(local_at(half + Point{1.0 * column, static_cast<double>(band)}));
  }
  std::vector<Point> points(locals.size());
  std::vector<double> radii(locals.size());
  std::ranges::transform(locals, points.begin(),
                         [](const Local& at) { return polar(at.distance, at.angle); });
  const std::vector<ImagePoint> met = trace(chart, points, radii);
  for (std::size_t column = 0; column < kColumns; ++column) {
    const ImagePoint* corner = &nodes_[band * kStride + column];
    double on_disk = 0;
    double in_frame = 0;
    for (const std::size_t k : {2 * column, 2 * column + 1}) {
      const double radius = met[k].is_found ? radii[k] : mesh_.radii.back();
      const double outwards =
          abs(mesh_.ring_of(radius) - static_cast<double>(band) - 0.5 * static_cast<double>(k % 2));
      const double around = abs(wrap_angle(phase_of(met[k], radius) - locals[k].phase));
      on_disk += outwards * mesh_.ring_spacing(radius) / radius + around +
                 abs(met[k].delay - locals[k].delay) / (radius * sqrt(radius));
      in_frame += outwards * length(corner[kStride].place - corner->place) +
                  around / abs(locals[k].phase_slope.x) * length(corner[1].place - corner->place);
    }
    is_trusted_[band * kColumns + column] =
        on_disk < kTrustedOnDisk && in_frame < kTrustedInFrame * frame_->extent.x ? 1 : 0;
  }
}

Point InverseMap::rough_place(const Guess& guess) const {
  return between_nodes(guess.index, [&](std::size_t node) { return nodes_[node].place; });
}

double InverseMap::length_per_phase(const Guess& guess) const {
  return between_nodes(guess.index, [&](std::size_t node) {
    const std::size_t before = node % kStride == 0 ? node : node - 1;
    const std::size_t after = node % kStride == kColumns ? node : node + 1;
    return length(nodes_[after].place - nodes_[before].place) /
           max(abs(phases_[after] - phases_[before]), 1e-12);
  });
}

std::optional<InverseMap::ImagePoint> InverseMap::interpolated(const Tracer& tracer, Guess& guess) const {
  auto& [radius, phase, index] = guess;
  const auto column = static_cast<std::size_t>(min(index.x, kColumns - 1.0));
  const auto band = static_cast<std::size_t>(min(max(index.y, 0.0), kRings - 1.0));
  const bool is_trusted = is_trusted_[band * kColumns + column] != 0;
  for (int round = 0; round < 4; ++round) {
    const Local local = local_at(index);
    const double around = wrap_angle(phase - local.phase) / local.phase_slope.x;
    if (is_trusted && abs(around) < kConvergedStep / 20) {
      ImagePoint image_point = nodes_[band * kStride + column];
      image_point.delay = local.delay;
      image_point.azimuth =
          wrap_angle(phase - orbit_angular_velocity(spin_, sqrt(radius)) * clock_.lag_of(local.delay));
      image_point.place =
          tracer.world().camera->point_of(view_of(tracer, polar(local.distance, local.angle)));
      return image_point;
    }
    index.x += step(around);
    if (!is_trusted) break;
  }
  return std::nullopt;
}

std::vector<InverseMap::ImagePoint> InverseMap::find(const Tracer& tracer, std::vector<Guess> guesses) const {
  const Tracer chart = chart_tracer(tracer);
  std::vector<ImagePoint> found(guesses.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    const std::optional<ImagePoint> image_point = interpolated(tracer, guesses[i]);
    if (image_point)
      found[i] = *image_point;
    else
      open.push_back(i);
  }
  for (int round = 0; round < kMaxNewtonSteps && !open.empty(); ++round) {
    std::vector<Local> locals(open.size());
    std::vector<Point> points(open.size());
    std::vector<double> radii(open.size());
    std::ranges::transform(open, locals.begin(), [&](std::size_t i) { return local_at(guesses[i].index); });
    std::ranges::transform(locals, points.begin(),
                           [](const Local& at) { return polar(at.distance, at.angle); });
    const std::vector<ImagePoint> met = trace(chart, points, radii);
    std::vector<std::size_t> still_open;
    for (std::size_t k = 0; k < open.size(); ++k) {
      if (!met[k].is_found) continue;
      auto& [radius, phase, index] = guesses[open[k]];
      const double outwards = (radius - radii[k]) / mesh_.ring_spacing(radius);
      const double around =
          (wrap_angle(phase - phase_of(met[k], radii[k])) - locals[k].phase_slope.y * outwards) /
          locals[k].phase_slope.x;
      index = index + Point{step(around), step(outwards)};
      if (!(abs(around) + abs(outwards) < kConvergedStep)) {
        still_open.push_back(open[k]);
        continue;
      }
      ImagePoint& image_point = found[open[k]] = met[k];
      image_point.azimuth = wrap_angle(image_point.azimuth + phase - phase_of(image_point, radius));
      project_to_picture(tracer, local_at(index), radius, image_point);
    }
    open = std::move(still_open);
  }
  return found;
}

}  // namespace geodesic::internal
