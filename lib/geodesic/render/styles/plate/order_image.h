// What a moving plate knows about one image order of the disk: where its parcels are seen, and how many dots
// are wanted there.
#pragma once

#include "geodesic/render/lens/inverse_map.h"
#include "geodesic/render/styles/plate/dots.h"

namespace geodesic::internal {

/// The quantities, at one node of the inverse map, that decide which parcels are drawn there.
struct DensityTerms {
  double flux;             ///< The observed flux without hot spots.
  double spot_gain;        ///< The factor from a hot spot's emitted flux to its observed flux.
  double lag;              ///< The time by which the light from here is delayed.
  double dots_per_parcel;  ///< The number of dots at full tone, divided by the number of parcels.

  friend DensityTerms operator+(const DensityTerms& a, const DensityTerms& b) {
    return {a.flux + b.flux, a.spot_gain + b.spot_gain, a.lag + b.lag, a.dots_per_parcel + b.dots_per_parcel};
  }
  friend DensityTerms operator*(double scale, const DensityTerms& a) {
    return {scale * a.flux, scale * a.spot_gain, scale * a.lag, scale * a.dots_per_parcel};
  }
};

/// One image order of the disk, for as long as the camera does not move.
struct OrderImage {
  /// `arc` is null if there is no chain.
  OrderImage(const PlateLayout& layout, const Tracer& tracer, int image_order, const Arc* arc);

  int order;
  InverseMap map;
  std::vector<DensityTerms> density_terms;  ///< There is one for each node of the map.
  std::vector<double> width_per_radius;  ///< For each node, the distance in the picture between the images of
                                         ///< rings 1 M apart.
};

/// Returns the largest density that the parcels can supply almost everywhere.
double greatest_density(const PlateLayout& layout, std::span<const OrderImage> images);

/// A parcel's image that is to be drawn.
struct ChosenParcel {
  InverseMap::Guess guess;
  int id;
  double size = 1;
};

/// Finds the exact images of the parcels, and returns the dots of those that can be seen, in the same order.
std::vector<Dot> dots_of_parcels(const PlateLayout& layout, const Tracer& tracer, const OrderImage& image,
                                 std::span<const ChosenParcel> parcels);

}  // namespace geodesic::internal
