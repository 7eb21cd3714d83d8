#pragma once

#include "geodesic/radiance/projection.h"
#include "geodesic/radiance/shading.h"
#include "geodesic/render/tiles.h"

namespace geodesic::internal {

/// Row by row.
struct TileLight {
  std::vector<Light> lights;
  std::vector<Vec3> views;  ///< Of the pixels' centres.
};

/// What a tile keeps for the next frame.
struct TileTapes {
  Tape& rays;  ///< Good while the lens stays the same.
  Tape& sky;   ///< Good while the sky does too.
};

/// Chooses the rays of a tile's pixels.
struct TileSampler {
  const Projection& projection;
  const Lens& lens;
  const Tracer& edges;  ///< The lens's own, or for a volume one with a thin disk in its place.
  const Shading& shading;
  std::optional<int> samples;  ///< Adaptive if none.

  TileLight sample(int face, const Tile& tile, TileTapes tapes) const;
};

}  // namespace geodesic::internal
