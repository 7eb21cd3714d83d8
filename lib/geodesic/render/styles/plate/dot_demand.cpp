#include "geodesic/render/styles/plate/dot_demand.h"

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kNodesInRing = InverseMap::kColumns + 1;

}  // namespace

DotDemand::DotDemand(const PlateLayout& layout, const Tracer& tracer, const OrderImage& image)
    : layout_(layout), tracer_(tracer), image_(image), spots_(tracer.world().disk->spots()) {
  parallel_for(bounds_.size(), [&](std::size_t band) {
    const double spot_flux =
        peak_hot_spot_flux(spots_, image.map.mesh().radii[band], image.map.mesh().radii[band + 1]);
    for (std::size_t bin = 0; bin < InverseMap::kBins; ++bin) {
      for (const std::size_t column : image.map.columns_at(band, bin))
        bounds_[band][bin] = std::max(bounds_[band][bin], bound_of(band * kNodesInRing + column, spot_flux));
    }
  });
}

std::size_t DotDemand::band_of(double radius) const {
  return static_cast<std::size_t>(
      std::clamp(image_.map.mesh().ring_of(radius), 0.0, InverseMap::kRings - 1.0));
}

DotDemand::Bounds DotDemand::bounds_between(double inner_radius, double outer_radius) const {
  Bounds highest{};
  for (std::size_t band = band_of(inner_radius), last = band_of(outer_radius); band <= last; ++band) {
    for (std::size_t bin = 0; bin < highest.size(); ++bin)
      highest[bin] = std::max(highest[bin], bounds_[band][bin]);
  }
  return highest;
}

double DotDemand::bound_of(std::size_t corner, double spot_flux) const {
  double flux = 0;
  double dots_per_parcel = 0;
  bool is_hidden = layout_.style.even_parcels;
  for (const std::size_t i : {corner, corner + 1, corner + kNodesInRing, corner + kNodesInRing + 1}) {
    flux = std::max(flux, image_.density_terms[i].flux + spot_flux * image_.density_terms[i].spot_gain);
    dots_per_parcel = std::max(dots_per_parcel, image_.density_terms[i].dots_per_parcel);
    is_hidden = is_hidden && image_.map.nodes()[i].is_hidden;
  }
  return is_hidden ? 0 : layout_.tone(flux) * dots_per_parcel;
}

DotDemand::Wanted DotDemand::at(const InverseMap::Guess& guess) const {
  const DensityTerms terms =
      InverseMap::between_nodes(guess.index, [&](std::size_t node) { return image_.density_terms[node]; });
  double flux = terms.flux;
  if (!spots_.empty()) {
    const double spin = tracer_.world().black_hole.spin;
    const double azimuth = guess.phase - terms.lag * orbit_angular_velocity(spin, sqrt(guess.radius));
    flux += hot_spot_flux(spots_, spin, tracer_.clock(), guess.radius, azimuth, terms.lag) * terms.spot_gain;
  }
  return {layout_.tone(flux), layout_.tone(flux) * terms.dots_per_parcel};
}

}  // namespace geodesic::internal
