// Finds where point stars appear through the gravitational lens, and how much each image is magnified.
#pragma once

#include "geodesic/base/core/progress.h"
#include "geodesic/render/styles/color/projection.h"
#include "geodesic/render/styles/color/ray_set.h"

namespace geodesic::internal {

/// One image of a star, or a piece of its Einstein ring.
struct StarImage {
  std::size_t star;  ///< The star's index in the list that was searched.
  Vec3 view;
  /// The image's area in the picture for each unit of solid angle on the sky.
  double magnification;
  double shift;      ///< The ratio of observed to emitted frequency.
  bool is_arc;       ///< Whether it is a piece of an arc or a ring, and not a point.
  double share = 1;  ///< The fraction of the exposure for which it is here.
};

/// Returns the images of stars in the given directions, including at least those in the picture or within
/// `margin` of it. The lens must have no disk, and must give directions on the sky.
std::vector<StarImage> find_star_images(const Lens& lens, const Projection& projection,
                                        const std::vector<Vec3>& stars, double margin, Stage stage);

}  // namespace geodesic::internal
