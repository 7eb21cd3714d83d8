#include "geodesic/render/overlay/system_overlay.h"

#include <cassert>

#include "geodesic/physics/nbody/plunge.h"
#include "geodesic/render/overlay/debris_stream.h"

namespace geodesic::internal {
namespace {

const SystemView& required_system(const World& world) {
  assert(world.system);
  return *world.system;
}

std::vector<Particle> debris_of(const SystemView& system, FrameCache* cache) {
  return FrameCache::get_or_make(cache, "debris", cache_key_of(RenderStep::display, system.history->settings),
                                 [&] { return Debris(system.history); })
      ->at(system.time);
}

/// The heaviest hole lenses a stream.
std::vector<Splat> splats_of_debris(const World& world, const OverlaySettings& overlay,
                                    const ThermalPalette& palette, const SystemProjection& projection,
                                    FrameCache* cache) {
  const SystemView& system = required_system(world);
  const std::vector<Particle> particles = debris_of(system, cache);
  const Bodies bodies = system.history->bodies_at(system.time);
  if (particles.empty() || system.history->settings.strands == 0 || !world.black_hole.present)
    return debris_splats(particles, bodies, overlay, palette, projection);
  const Body& hole =
      *std::ranges::max_element(bodies, {}, [](const Body& body) { return body.is_hole() ? body.mass : 0; });
  return stream_splats(particles, hole, {system.history->settings, overlay, palette}, projection);
}

}  // namespace

SystemOverlay::SystemOverlay(const World& world, const Frame& frame, const OverlaySettings& overlay,
                             const TendexSettings& tendex, const ThermalPalette& palette, FrameCache* cache)
    : projection_(world, required_system(world).target, frame),
      trails_(frame, trails_of(*world.system->history, world.system->time, overlay, projection_)),
      debris_(frame, splats_of_debris(world, overlay, palette, projection_, cache)),
      tendex_(frame, tendex_segments(*world.system->history, world.system->time, tendex, projection_)),
      axes_(frame, axis_marker(world.system->target, overlay, projection_)) {
  for (const Body& body : bodies_shown(*world.system->history, world.system->time)) {
    if (!body.is_hole())
      stars_.emplace_back(body, projection_, overlay.star_brightness * palette(body.temperature));
  }
  std::ranges::stable_sort(stars_, std::greater(), &LensedStar::depth);
}

void SystemOverlay::draw(const Tile& tile, std::span<PixelLight> pixels) const {
  trails_.draw(tile, pixels);
  for (const LensedStar& star : stars_) star.draw(projection_, tile, pixels);
  debris_.draw(tile, pixels);
  tendex_.draw(tile, pixels);
  axes_.draw(tile, pixels);
}

}  // namespace geodesic::internal
