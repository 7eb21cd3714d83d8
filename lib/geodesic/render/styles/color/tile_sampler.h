// Chooses the rays for each pixel of a tile, and has them traced and shaded. By default a pixel gets one ray
// where the lens is smooth, and more at edges and rings.
#pragma once

#include "geodesic/render/sampling/image_settings.h"
#include "geodesic/render/sampling/tiles.h"
#include "geodesic/render/styles/color/projection.h"
#include "geodesic/render/styles/color/shading.h"

namespace geodesic::internal {

/// The result for each pixel of a tile, row by row.
struct TileLight {
  std::vector<PixelLight> lights;
  std::vector<Vec3> views;  ///< The view vectors of the pixels' centres.
};

/// The results that a tile keeps for the next frame of a film.
struct TileRecordings {
  Recording& rays;  ///< Valid as long as the lens does not change.
  Recording& sky;   ///< Valid as long as neither the lens nor the sky changes.
};

struct TileSampler {
  const Projection& projection;
  const Lens& lens;
  const Lens& sky_lens;   ///< It serves in place of `lens` for rays that are known to miss the disk.
  const Tracer& outline;  ///< A tracer of the disk's outline, which shows where edges and rings are.
  const Shading& shading;
  std::optional<int> samples;  ///< The samples for each pixel, or nothing for adaptive sampling.
  PixelFilter filter;

  TileLight sample(int face, const Tile& tile, TileRecordings recordings) const;
};

}  // namespace geodesic::internal
