// The mean brightness over each pixel of a tile.
#pragma once

#include "geodesic/render/brightness.h"
#include "geodesic/render/tiles.h"

namespace geodesic::internal {

/// Takes the centre of a smooth pixel, and integrates any other along lines across its edges.
void sample_adaptively(const Brightness& brightness, const Frame& frame, const Tile& tile, Plane& into);

/// Takes the same `samples` evenly spread points in every pixel.
void sample_evenly(const Brightness& brightness, const Frame& frame, const Tile& tile, int samples,
                   Plane& into);

}  // namespace geodesic::internal
