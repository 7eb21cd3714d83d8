// Places and colours the particles of the layers `dots` and `billboards`.
#pragma once

#include "geodesic/render/sky/layer_shader.h"

namespace geodesic::internal {

/// One dot or billboard.
struct SkyParticle {
  Vec3 direction;       ///< In the layer's frame.
  double distance = 0;  ///< From 0 for the nearest to 1 for the farthest.
  Rgba color;           ///< In the sky's blend space. Only the blend `factors` does not premultiply it.
};

/// Returns a layer's particles. There are `count` of them, unless the masks hide nearly all of the sky.
std::vector<SkyParticle> particles_of(const ParticleKeys& layer, const LayerContext& context);

/// A particle of a layer of dots.
struct SkyDot {
  Vec3 direction;   ///< In the sky's frame.
  Rgba color;       ///< The colour at the dot's centre.
  double size = 0;  ///< The diameter, in pixels.

  /// Returns what the dot adds to the colour below it, summed over all pixels.
  Rgb change_to(Rgb below, const LayerBlend& blend) const;
};

std::vector<SkyDot> dots_of(const DotLayer& layer, const LayerContext& context);

}  // namespace geodesic::internal
