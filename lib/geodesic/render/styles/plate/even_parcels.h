// Chooses the parcels of a plate with `even_parcels`.
//
// Parcels on different orbits pass each other sooner or later, however close the orbits are. A fixed choice
// of parcels therefore either clumps, or lies on separate rings, which show as stripes. So several times as
// many parcels as are wanted become candidates, and each gives way when one with a lower threshold comes too
// near.
#pragma once

#include "geodesic/render/styles/plate/order_image.h"

namespace geodesic::internal {

/// The constants of a parcel, as fractions between 0 and 1.
struct ParcelConstants {
  double inside;     ///< The fraction of all parcels that lie inside its orbit.
  double turn;       ///< Its azimuth at time 0, as a fraction of a turn.
  double threshold;  ///< Parcels with lower thresholds are drawn first.
  double restart;    ///< The fraction of a looping film at which it jumps back by one loop.
};

/// Gives the constants by 32-bit integer arithmetic, which a shader can repeat. docs/plate.md has the
/// formula.
ParcelConstants parcel_constants(std::uint32_t id, int count, int seed);

/// Returns the parcels that are drawn in one image order, at the time of the tracer's clock.
std::vector<ChosenParcel> evenly_spaced_parcels(const PlateLayout& layout, const Tracer& tracer,
                                                const OrderImage& image);

}  // namespace geodesic::internal
