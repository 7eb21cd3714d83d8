#include "geodesic/api/curves.h"

#include "geodesic/api/impl/access.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/render/styles/figure/curves.h"
#include "geodesic/render/styles/figure/sky_curves.h"
#include "geodesic/render/styles/scene_settings.h"

namespace geodesic {
namespace {

/// Returns the scene's world, if curves of this order can be found in it.
const internal::World& world_for_curves(const Scene& scene, int order) {
  constexpr int kHighestOrder = 8;
  const internal::SceneSettings& settings = internal::ApiAccess::settings_of(scene);
  const internal::World& world = settings.world;
  if (!world.has_spacetime() || !world.camera->is_at_infinity() || !world.solver->info().is_exact)
    throw internal::Error("{}: curves need one hole, a distant camera and the reference solver",
                          settings.name());
  if (order < 0 || order > kHighestOrder)
    throw internal::Error("order: {} is out of range (0 to {})", order, kHighestOrder);
  return world;
}

double tolerance_in(const internal::World& world) {
  return internal::curve_tolerance(world.camera->frame(1, 1).extent.x);
}

SkyCurve sky_curve_of(const internal::Polyline& upright, const internal::World& world) {
  SkyCurve curve(upright.size());
  std::ranges::transform(on_sky(upright, world.camera), curve.begin(), [](internal::Point p) {
    return Ray{p.x, p.y};
  });
  return curve;
}

/// Calls `work` with the lens map of one image order.
void with_lens_map(const internal::World& world, int order, const Options& options,
                   const std::function<void(const internal::LensMap&)>& work) {
  const internal::Run run = internal::ApiAccess::ray_run_of(options);
  internal::RayCounts counts;
  internal::with_threads(run.threads, [&] {
    work({internal::Tracer(upright_world(world), run.isa, counts), order});
  });
  if (counts.failed > 0)
    throw internal::Error("{} rays failed; raise solver.max_steps", counts.failed.load());
}

std::vector<std::vector<SkyCurve>> contours_of(const Scene& scene, internal::DiskQuantity quantity,
                                               const std::vector<double>& levels, int order,
                                               const Options& options) {
  const internal::World& world = world_for_curves(scene, order);
  if (!world.disk->info().has_surface || world.disk->has_plunging_gas(world.black_hole.spin))
    throw internal::Error("contours need a thin disk with no gas inside the ISCO");
  const internal::Range range = {quantity == internal::DiskQuantity::flux ? 1e-9 : -1, 1e9};
  for (const double level : levels) {
    if (!range.holds(level)) throw internal::Error("levels: {} is out of range ({})", level, describe(range));
  }
  std::vector<std::vector<SkyCurve>> result;
  with_lens_map(world, order, options, [&](const internal::LensMap& lens) {
    for (const auto& lines : contours(lens, world.annulus(), quantity, levels, tolerance_in(world))) {
      result.emplace_back();
      for (const internal::Polyline& line : lines) result.back().push_back(sky_curve_of(line, world));
    }
  });
  return result;
}

}  // namespace

SkyCurve shadow(const Scene& scene) {
  const internal::World& world = world_for_curves(scene, 0);
  return sky_curve_of(
      internal::shadow_outline(world.black_hole.spin, world.camera->inclination, tolerance_in(world)), world);
}

SkyCurve isoradial(const Scene& scene, double radius, int order, const Options& options) {
  const internal::World& world = world_for_curves(scene, order);
  const double radius_in_m = radius * world.units.length_in_m();
  if (!(radius_in_m <= 1e6) && !std::isinf(radius))
    throw internal::Error("radius: {} is out of range (up to 1e6 M, or infinity)", radius);
  if (const auto reason = why_no_image(world, radius_in_m, order))
    throw internal::Error("radius {} occurs nowhere: {}", radius, *reason);
  SkyCurve curve;
  with_lens_map(world, order, options, [&](const internal::LensMap& lens) {
    curve = sky_curve_of(internal::isoradial(lens, radius_in_m, tolerance_in(world)), world);
  });
  return curve;
}

std::vector<std::vector<SkyCurve>> isophotes(const Scene& scene, const std::vector<double>& levels, int order,
                                             const Options& options) {
  return contours_of(scene, internal::DiskQuantity::flux, levels, order, options);
}

std::vector<std::vector<SkyCurve>> redshift_contours(const Scene& scene, const std::vector<double>& levels,
                                                     int order, const Options& options) {
  return contours_of(scene, internal::DiskQuantity::redshift, levels, order, options);
}

}  // namespace geodesic
