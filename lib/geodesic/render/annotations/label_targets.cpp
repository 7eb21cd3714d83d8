#include "geodesic/render/annotations/label_targets.h"

#include <fmt/core.h>

#include "geodesic/base/math/bisection.h"
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/physics/emitters/thin_disk.h"
#include "geodesic/physics/geodesics/reference_solver.h"
#include "geodesic/render/lens/chart.h"

namespace geodesic::internal {
namespace {

/// A point on an edge of the disk is moved into the disk by this fraction of its radius, so that its ray
/// surely hits.
constexpr double kEdgeInset = 1e-4;
/// Gas that is more opaque than this hides what lies behind it.
constexpr double kHidingOpacity = 0.9;
constexpr int kPhotonRingOrder = 2;

/// A volume becomes a transparent thin disk in its midplane.
World world_for_targets(World world) {
  if (!world.has_spacetime()) return world;
  world.solver = ReferenceSolver();
  if (world.disk->info().has_surface) return world;
  const Annulus midplane = world.disk->midplane(world.black_hole.spin);
  ThinDisk plane;
  plane.inner_radius = midplane.inner_radius;
  plane.outer_radius = midplane.outer_radius;
  plane.see_through = true;
  world.disk = midplane.exists() ? Disk(plane) : Disk(NoDisk());
  return world;
}

}  // namespace

std::optional<Point> disk_point_of(const DiskLabel& label, const World& world) {
  const double spin = world.black_hole.spin;
  const Annulus disk = world_for_targets(world).annulus();
  const double wanted = label.radius.value_or(disk.inner_radius);
  if (!disk.exists() || wanted < disk.inner_radius || wanted > disk.outer_radius) return std::nullopt;
  const double radius =
      min(max(wanted, (1 + kEdgeInset) * disk.inner_radius), (1 - kEdgeInset) * disk.outer_radius);
  const double turned = label.orbits ? world.clock.now * orbit_angular_velocity(spin, sqrt(radius)) : 0;
  return Point{radius, wrap_angle(label.azimuth * kPi / 180 + turned)};
}

std::optional<double> length_of_m_on_plane(const Camera& camera) {
  if (!camera->info().is_planar) return std::nullopt;
  return camera->is_at_infinity() ? 1 : 1 / camera->viewpoint()->radius();
}

TargetFinder::TargetFinder(const World& world, int highest_order, Isa isa, RayCounts& counts)
    : world_(world), highest_order_(highest_order), tracer_(world_for_targets(world), isa, counts) {}

std::vector<std::optional<Point>> TargetFinder::find(std::span<const Label> labels,
                                                     std::vector<std::string>& warnings) {
  std::vector<std::optional<Point>> targets;
  targets.reserve(labels.size());
  for (const Label& label : labels) {
    why_left_out_.clear();
    targets.push_back(std::visit([this](const auto& kind) { return this->target_of(kind); }, label));
    if (!why_left_out_.empty())
      warnings.push_back(
          fmt::format("annotations.labels.{}: it is left out, since {}", targets.size() - 1, why_left_out_));
  }
  return targets;
}

bool TargetFinder::can_trace() {
  const Viewpoint* view = world_.camera->viewpoint();
  if (view != nullptr && view->has_ingoing_coordinates(world_.black_hole.spin))
    why_left_out_ = "it cannot follow a camera in ingoing coordinates";
  if (!world_.has_spacetime()) why_left_out_ = "it needs a single hole, and a solver other than artistic";
  return why_left_out_.empty();
}

bool TargetFinder::draws_order(int order) {
  if (order > highest_order_) why_left_out_ = fmt::format("it needs a style.max_order of {}", order);
  return why_left_out_.empty();
}

unsigned TargetFinder::orders_at(Point place) const {
  unsigned orders = 0;
  tracer_.trace(std::array{place}, {}, [&](std::size_t, const TracedBatch& batch) {
    for (std::size_t row = 0; row < batch.hits.count; ++row)
      orders |= 1U << static_cast<unsigned>(std::min(batch.hits.order[row], 31));
  });
  return orders;
}

bool TargetFinder::is_covered(Point place) const {
  if ((orders_at(place) & 1U) == 0) return false;
  if (!world_.disk->info().has_medium) return world_.annulus().exists() && world_.annulus().opaque;
  const Tint<double> untinted = [](double, double) { return 1.0; };
  const std::array views = {world_.camera->direction(place)};
  return tracer_.with_world(world_)
             .trace_medium<double>(views, frame_of(world_, 256, 256).pixel_size, untinted)[0]
             .opacity > kHidingOpacity;
}

std::optional<Point> TargetFinder::if_showing(Point place, int order) const {
  const bool is_shown = world_.disk->gains().of(order) > 0 &&
                        (orders_at(place) >> static_cast<unsigned>(order) & 1U) != 0 &&
                        (order == 0 || !is_covered(place));
  return is_shown ? std::optional(place) : std::nullopt;
}

std::optional<Point> TargetFinder::place_of(Point on_chart) const {
  const Vec3 view = view_of(tracer_, on_chart);
  if (world_.camera->info().is_planar && view.z <= 0) return std::nullopt;
  return world_.camera->point_of(view);
}

Point TargetFinder::hole() const { return place_of({}).value_or(Point()); }

std::optional<Point> TargetFinder::target_of(const DiskLabel& label) {
  const std::optional<Point> point = disk_point_of(label, world_);
  if (!can_trace() || !draws_order(label.order)) return std::nullopt;
  if (!point) {
    const Annulus disk = tracer_.world().annulus();
    const double unit = world_.units.length_in_m();
    why_left_out_ = disk.exists() ? fmt::format("the disk reaches only from {:.4g} to {:.4g}",
                                                disk.inner_radius / unit, disk.outer_radius / unit)
                                  : "there is no thin disk or volume";
    return std::nullopt;
  }
  const InverseMap& map =
      maps_.try_emplace({label.order, label.orbits}, tracer_, label.order, nullptr, label.orbits)
          .first->second;
  std::vector<InverseMap::Guess> guesses;
  map.each_image(point->x, point->y, [&](const InverseMap::Guess& guess) { guesses.push_back(guess); });
  std::vector<InverseMap::ImagePoint> images = map.find(tracer_, guesses);
  // A spinning hole can give several images of one order. The largest that can be seen gets the label.
  std::ranges::stable_sort(images, std::greater(), &InverseMap::ImagePoint::area);
  for (const InverseMap::ImagePoint& image : images) {
    if (image.is_found && if_showing(image.place, label.order)) return image.place;
  }
  return std::nullopt;
}

std::optional<Point> TargetFinder::target_of(const ShadowLabel& label) {
  if (!can_trace()) return std::nullopt;
  const Tracer chart = tracer_.with_view(chart_of(world_.camera), {});
  const double angle = label.angle * kPi / 180;
  const auto escapes = [&](double distance) {
    Fate fate = Fate::failed;
    chart.trace(std::array{polar(distance, angle)}, {},
                [&](std::size_t, const TracedBatch& batch) { fate = batch.ends.fate_of(0); });
    return fate == Fate::sky;
  };
  // No shadow reaches 8 M from the centre of a distant camera's picture.
  const std::optional<Point> place =
      place_of(polar(bisect(0, world_.camera->is_at_infinity() ? 8 : kPi, escapes), angle));
  return place && !is_covered(*place) ? place : std::nullopt;
}

std::optional<Point> TargetFinder::target_of(const PhotonRingLabel& label) {
  const Annulus disk = tracer_.world().annulus();
  if (!can_trace() || !disk.exists()) return target_of(ShadowLabel{{}, label.angle});
  if (!draws_order(kPhotonRingOrder)) return std::nullopt;
  const LensMap lens(tracer_.with_view(chart_of(world_.camera), disk), kPhotonRingOrder);
  const Spoke spoke = {label.angle * kPi / 180,
                       min(1.6 * disk.inner_radius, (disk.inner_radius + disk.outer_radius) / 2)};
  const std::optional<Point> place = place_of(lens.locate(std::array{spoke})[0]);
  return place ? if_showing(*place, kPhotonRingOrder) : std::nullopt;
}

}  // namespace geodesic::internal
