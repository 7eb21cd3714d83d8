#include "geodesic/base/image/orientation.h"

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {

// A code says on which sides of the picture the first stored row and column lie (TIFF 6.0, tag 274).
Image upright(Image image, int orientation) {
  if (orientation < 2 || orientation > 8) return image;
  const bool transposes = orientation >= 5;
  const bool starts_at_right = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
  const bool starts_at_bottom = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
  if (transposes) std::swap(image.width, image.height);
  for (NamedChannel& channel : image.channels) {
    Channel turned(image.width, image.height);
    parallel_for(static_cast<std::size_t>(image.height), [&](std::size_t index) {
      const int row = static_cast<int>(index);
      const int y = starts_at_bottom ? image.height - 1 - row : row;
      for (int column = 0; column < image.width; ++column) {
        const int x = starts_at_right ? image.width - 1 - column : column;
        turned.set(column, row, transposes ? channel.pixels.at(y, x) : channel.pixels.at(x, y));
      }
    });
    channel.pixels = turned;
  }
  return image;
}

}  // namespace geodesic::internal
