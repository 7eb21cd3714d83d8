// Chooses the parcels of a dotted arc in a film. They all share one orbit near the brightest gas, so they
// keep their spacing as they move.
#pragma once

#include "geodesic/render/styles/plate/order_image.h"

namespace geodesic::internal {

inline constexpr int kArcParcels = 16384;

/// Returns the radius of the parcels' orbit. In a loop it is one on which their pattern returns to its start.
double arc_orbit_radius(const Annulus& disk, double spin, const Clock& clock);

/// Returns the parcels that draw the dotted arc of one image order, at the time of the tracer's clock. Their
/// ids follow those of the disk's parcels.
std::vector<ChosenParcel> arc_parcels(const PlateLayout& layout, const Tracer& tracer,
                                      const OrderImage& image, const Arc& arc);

}  // namespace geodesic::internal
