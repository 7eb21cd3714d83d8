// Draws debris that is a stream of strands. Its lensing is that of one hole, and its glow is artistic.
#pragma once

#include <vector>

#include "geodesic/base/color/thermal.h"
#include "geodesic/physics/nbody/debris.h"
#include "geodesic/render/overlay/overlay_settings.h"
#include "geodesic/render/overlay/primitives.h"
#include "geodesic/render/overlay/system_projection.h"

namespace geodesic::internal {

struct StreamLook {
  const SystemSettings& system;
  const OverlaySettings& overlay;
  const ThermalPalette& palette;
};

/// Returns splats that join the particles of each strand into a glowing line, in each of its first three
/// images. Only `hole` lenses them.
std::vector<Splat> stream_splats(const std::vector<Particle>& particles, const Body& hole,
                                 const StreamLook& look, const SystemProjection& projection);

}  // namespace geodesic::internal
