#include "geodesic/render/styles/plate/order_image.h"

#include "geodesic/base/core/parallel.h"
#include "geodesic/physics/emitters/page_thorne.h"
#include "geodesic/render/styles/plate/parcels.h"

namespace geodesic::internal {

OrderImage::OrderImage(const PlateLayout& layout, const Tracer& tracer, int image_order, const Arc* arc)
    : order(image_order), map(tracer, order, &layout.frame, true) {
  constexpr std::size_t kStride = InverseMap::kColumns + 1;
  const World& world = tracer.world();
  const PageThorne emission(world.black_hole.spin);
  const ParcelRadii parcels(layout.style.parcels, world.annulus());
  for (std::size_t ring = 0; const double radius : map.mesh().radii) {
    const double emitted = emission.flux(sqrt(radius)) / emission.peak_flux();
    const double gain = world.disk->gains().of(order) * layout.style.rim_factor(world.annulus(), radius);
    for (const InverseMap::ImagePoint& node : std::span(map.nodes()).subspan(ring++ * kStride, kStride)) {
      const double boost = gain * square(square(node.shift)) *
                           (arc == nullptr ? 1 : arc->spoke_at(node.place).scattered_share);
      density_terms.push_back({boost * emitted, boost, tracer.clock().lag_of(node.delay),
                               node.area / (square(layout.spacing) * parcels.density_at(radius))});
    }
  }
  for (int ring = 0; layout.style.even_parcels && ring <= InverseMap::kRings; ++ring) {
    for (int column = 0; column <= InverseMap::kColumns; ++column) {
      const double length = map.length_per_phase({0, 0, {1.0 * column, 1.0 * ring}});
      width_per_radius.push_back(map.nodes()[width_per_radius.size()].area / max(length, 1e-300));
    }
  }
}

// The magnification diverges at a fold of the lens map, so the thousandth of the dots that needs the most
// parcels is ignored.
double greatest_density(const PlateLayout& layout, std::span<const OrderImage> images) {
  std::vector<std::pair<double, double>> needs;
  double all = 0;
  for (const auto& [order, map, density_terms, widths] : images) {
    constexpr std::size_t kStride = InverseMap::kColumns + 1;
    for (std::size_t i = 0; i + kStride < density_terms.size(); ++i) {
      const InverseMap::ImagePoint& node = map.nodes()[i];
      if (!node.is_found || node.is_hidden || !layout.frame.contains(node.place, 0) || (i + 1) % kStride == 0)
        continue;
      const Point along = map.nodes()[i + 1].place - node.place;
      const Point across = map.nodes()[i + kStride].place - node.place;
      const double tone = layout.tone(density_terms[i].flux);
      all += needs
                 .emplace_back(tone * density_terms[i].dots_per_parcel,
                               tone * abs(along.x * across.y - along.y * across.x))
                 .second;
    }
  }
  std::ranges::sort(needs, std::greater());
  for (double ignored_dots = 0; const auto& [share, dots] : needs) {
    ignored_dots += dots;
    if (ignored_dots > all / 1000) return layout.style.density / share;
  }
  return HUGE_VAL;
}

std::vector<Dot> dots_of_parcels(const PlateLayout& layout, const Tracer& tracer, const OrderImage& image,
                                 std::span<const ChosenParcel> parcels) {
  constexpr std::size_t kChunk = 1024;
  std::vector<InverseMap::ImagePoint> found(parcels.size());
  parallel_chunks(parcels.size(), kChunk, [&](std::size_t begin, std::size_t end) {
    std::vector<InverseMap::Guess> guesses(end - begin);
    std::ranges::transform(parcels.subspan(begin, end - begin), guesses.begin(), &ChosenParcel::guess);
    std::ranges::copy(image.map.find(tracer, std::move(guesses)), &found[begin]);
  });
  std::vector<Dot> dots;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const InverseMap::ImagePoint& seen = found[i];
    if (!seen.is_found || seen.is_hidden || !layout.shows_dot_at(seen.place)) continue;
    const double opacity = layout.style.doppler_fade ? square(std::clamp(seen.doppler, 0.0, 1.0)) : 1;
    dots.push_back({seen.place, image.order, parcels[i].guess.radius, seen.azimuth, opacity, parcels[i].size,
                    parcels[i].id});
  }
  return dots;
}

}  // namespace geodesic::internal
