#include "geodesic/render/styles/plate/moving_dots.h"

#include <fmt/core.h>

#include <cassert>

#include "geodesic/base/core/frame_cache.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/render/styles/plate/arc_parcels.h"
#include "geodesic/render/styles/plate/dot_demand.h"
#include "geodesic/render/styles/plate/even_parcels.h"
#include "geodesic/render/styles/plate/fixed_parts.h"
#include "geodesic/render/styles/plate/parcels.h"

namespace geodesic::internal {
namespace {

/// Returns the parcels whose thresholds are below the share that is wanted where they are seen.
std::vector<ChosenParcel> parcels_below_threshold(const PlateLayout& layout, const Tracer& tracer,
                                                  const OrderImage& image) {
  const World& world = tracer.world();
  const Parcels parcels(layout.style.parcels, layout.style.seed, world.annulus(), world.black_hole.spin,
                        world.clock);
  const DotDemand demand(layout, tracer, image);
  std::vector<std::vector<ChosenParcel>> rings(static_cast<std::size_t>(parcels.ring_count()));
  parallel_for(rings.size(), [&](std::size_t index) {
    const int ring = static_cast<int>(index);
    const DotDemand::Bounds bounds =
        demand.bounds_between(parcels.inner_radius_of(ring), parcels.inner_radius_of(ring + 1));
    for (const Parcel& parcel : parcels.below_threshold(ring, std::ranges::max(bounds))) {
      if (parcel.threshold >= bounds[InverseMap::bin_of(parcel.phase)]) continue;
      image.map.each_image(parcel.radius, parcel.phase, [&](const InverseMap::Guess& guess) {
        if (parcel.threshold < demand.at(guess).share) rings[index].push_back({guess, parcel.id});
      });
    }
  });
  std::vector<ChosenParcel> chosen;
  for (const std::vector<ChosenParcel>& ring : rings) chosen.insert(chosen.end(), ring.begin(), ring.end());
  return chosen;
}

}  // namespace

bool has_parcels(const PlateStyle& style, const World& world) {
  return world.clock.runs && style.parcels > 0 && world.has_spacetime() && world.solver->info().is_exact &&
         world.disk->info().has_surface;
}

MovingDots moving_dots(const PlateLayout& layout, const Tracer& tracer, Stage stage) {
  assert(has_parcels(layout.style, tracer.world()));
  const World& world = tracer.world();
  const std::string key = cache_key_of(RenderStep::tracing, world.black_hole, world.camera, world.solver,
                                       world.disk, layout.style) +
                          fmt::format("{}x{}", layout.frame.width, layout.frame.height);
  const auto fixed =
      FrameCache::get_or_make(stage.cache, "plate", key, [&] { return fixed_parts(layout, tracer); });
  MovingDots result = {fixed->chains, fixed->greatest_density};
  for (const OrderImage& image : fixed->images) {
    std::vector<ChosenParcel> chosen =
        (layout.style.even_parcels ? evenly_spaced_parcels : parcels_below_threshold)(layout, tracer, image);
    if (has_moving_arcs(layout.style))
      std::ranges::copy(
          arc_parcels(layout, tracer, image, fixed->arcs[static_cast<std::size_t>(image.order)]),
          std::back_inserter(chosen));
    std::ranges::copy(dots_of_parcels(layout, tracer, image, chosen), std::back_inserter(result.dots));
    stage.finish_one_of(fixed->images.size());
  }
  std::ranges::stable_sort(result.dots, {}, &Dot::order);
  return result;
}

}  // namespace geodesic::internal
