#pragma once

#include "geodesic/orrery/lines.h"
#include "geodesic/orrery/matter.h"

namespace geodesic::internal {

/// All that is drawn over the lensed sky of a world with a system.
class Orrery {
 public:
  Orrery(const World& world, const Frame& frame, const OverlaySettings& overlay, const TendexSettings& tendex,
         const ThermalPalette& palette, Memo* memo);

  void draw(const Tile& tile, std::span<Light> pixels) const;

 private:
  Sightline sightline_;
  Sketch<Dash> trails_;
  std::vector<StarBall> stars_;  ///< From back to front.
  Sketch<Spark> debris_;
  Sketch<Dash> tendex_, axes_;
};

}  // namespace geodesic::internal
