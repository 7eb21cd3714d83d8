#include "geodesic/render/styles/plate/fixed_parts.h"

#include <fmt/core.h>

#include "geodesic/render/styles/plate/arc_parcels.h"

namespace geodesic::internal {

bool has_moving_arcs(const PlateStyle& style) {
  return style.arc_boost && style.arc_style == PlateStyle::ArcStyle::dots;
}

FixedParts fixed_parts(const PlateLayout& layout, const Tracer& tracer) {
  Disk disk = tracer.world().disk;
  disk->remove_surface_spots();
  const Tracer steady = tracer.with_disk(disk);
  FixedParts fixed = {arcs_of(layout, steady), {}, {}};
  fixed.chains = chain_dots(layout, steady, fixed.arcs);
  for (int order = 0; order <= std::min(layout.style.max_order, InverseMap::kHighestOrder); ++order)
    fixed.images.emplace_back(layout, steady, order,
                              fixed.arcs.empty() ? nullptr : &fixed.arcs[static_cast<std::size_t>(order)]);
  int id = layout.style.parcels;
  if (has_moving_arcs(layout.style)) {
    std::erase_if(fixed.chains, [](const Dot& dot) { return dot.order <= InverseMap::kHighestOrder; });
    id += kArcParcels;
  }
  for (Dot& dot : fixed.chains) dot.id = id++;
  fixed.greatest_density = greatest_density(layout, fixed.images);
  return fixed;
}

std::optional<std::string> parcel_shortage_warning(const PlateStyle& style, double greatest_density) {
  if (!(style.density > greatest_density)) return std::nullopt;
  return fmt::format(
      "style.parcels: {} parcels supply a density of only {:.0f}, not {:.0f}, so the brightest "
      "parts are too thin; raise it, or set it to 0 for fixed dots",
      style.parcels, std::floor(greatest_density), style.density);
}

}  // namespace geodesic::internal
