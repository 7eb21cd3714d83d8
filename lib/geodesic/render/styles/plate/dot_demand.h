#pragma once

#include "geodesic/render/styles/plate/order_image.h"

namespace geodesic::internal {

/// How many dots one image order wants in one frame, in which hot spots may have moved.
class DotDemand {
 public:
  /// Holds, for each bin of phase, an upper bound on the share of the parcels that is wanted.
  using Bounds = std::array<double, InverseMap::kBins>;

  struct Wanted {
    double tone;   ///< The fraction of the full density of dots.
    double share;  ///< The fraction of the parcels that gives this density.
  };

  /// The arguments must outlive this object.
  DotDemand(const PlateLayout& layout, const Tracer& tracer, const OrderImage& image);

  Wanted at(const InverseMap::Guess& guess) const;
  /// With `even_parcels`, the bounds leave out what the disk hides.
  Bounds bounds_between(double inner_radius, double outer_radius) const;

 private:
  std::size_t band_of(double radius) const;
  double bound_of(std::size_t corner, double spot_flux) const;

  const PlateLayout& layout_;
  const Tracer& tracer_;
  const OrderImage& image_;
  std::span<const HotSpot> spots_;
  std::vector<Bounds> bounds_ = std::vector<Bounds>(InverseMap::kRings);
};

}  // namespace geodesic::internal
