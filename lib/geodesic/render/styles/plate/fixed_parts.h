// The data of a moving plate that hold for as long as the camera does not move.
#pragma once

#include "geodesic/render/styles/plate/order_image.h"

namespace geodesic::internal {

struct FixedParts {
  std::vector<Arc> arcs;  ///< There is one for each image order, or none without `arc_boost`.
  std::vector<OrderImage> images;
  std::vector<Dot> chains;  ///< The dots that do not move.
  double greatest_density = 0;
};

/// Whether parcels draw the arcs of the orders that have an inverse map.
bool has_moving_arcs(const PlateStyle& style);

/// The result leaves out any hot spots, since they move.
FixedParts fixed_parts(const PlateLayout& layout, const Tracer& tracer);

/// Returns a warning if the style asks for a higher density than its parcels can supply.
std::optional<std::string> parcel_shortage_warning(const PlateStyle& style, double greatest_density);

}  // namespace geodesic::internal
