// Divides a picture into tiles, which are rendered in parallel.
#pragma once

#include <functional>
#include <vector>

#include "geodesic/base/core/progress.h"
#include "geodesic/base/image/image.h"
#include "geodesic/render/camera/frame.h"

namespace geodesic::internal {

/// Calls `body` on all threads, for each tile that holds pixels which the stage needs. No pixel's value may
/// depend on the tile that it falls in.
void for_each_tile(const Frame& frame, Stage stage, const std::function<void(const Tile&)>& body);

/// Tiles are numbered row by row.
std::size_t tile_count(const Frame& frame);
std::size_t tile_index(const Frame& frame, const Tile& tile);

/// Returns the centres of the tile's pixels on the image plane, row by row. The tile must not be empty.
std::vector<Point> pixel_centers(const Frame& frame, const Tile& tile);

/// Stores `value(i)` for each of the tile's pixels, numbered in the order of `pixel_centers`.
template <class Value>
void fill_tile(Channel& channel, const Tile& tile, const Value& value) {
  std::size_t index = 0;
  for (int row = tile.top; row < tile.top + tile.height; ++row) {
    for (float& pixel :
         channel.row(row).subspan(static_cast<std::size_t>(tile.left), static_cast<std::size_t>(tile.width)))
      pixel = Channel::stored(value(index++));
  }
}

}  // namespace geodesic::internal
