// Antialiases the brightness by averaging it over the area of each pixel.
#pragma once

#include "geodesic/render/sampling/brightness.h"
#include "geodesic/render/sampling/tiles.h"

namespace geodesic::internal {

/// Returns the mean of each pixel of the tile, row by row. With `samples`, every pixel is sampled at that
/// many evenly spread points. Otherwise a smooth pixel takes the value at its centre, and any other is
/// integrated along lines that cross its edges.
/// `Source` is Brightness or Polarimeter.
template <class Source,
          class Value = typename Source::Value>  // NOLINT(readability-redundant-typename): clang 14
std::vector<Value> pixel_means(const Source& source, const Frame& frame, const Tile& tile,
                               std::optional<int> samples);

}  // namespace geodesic::internal
