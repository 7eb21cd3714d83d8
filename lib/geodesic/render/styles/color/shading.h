// Shades traced rays for the color style, and accumulates the results in pixels.
#pragma once

#include "geodesic/base/core/frame_cache.h"
#include "geodesic/render/sky/sky_stack.h"
#include "geodesic/render/styles/color/gas_light.h"
#include "geodesic/render/styles/color/jet_light.h"

namespace geodesic::internal {

/// A pixel's light, split by source. `shadow` is the fraction of the pixel that shows a horizon. It and the
/// two alphas add up to at most 1.
struct PixelLight {
  Rgba disk;
  Rgba sky;
  double shadow = 0;

  void add(double weight, const PixelLight& part) {
    disk += weight * part.disk;
    sky += weight * part.sky;
    shadow += weight * part.shadow;
  }
};

/// Shades footprints with the gas and, through it, the sky's layers. Stars are drawn separately.
struct Shading {
  const GasLight& disk;
  const JetLight* jet;  ///< It is null if there is none.
  const SkyStack& sky;
  const Shifts& shifts;
  /// The angle that a pixel spans on the sky without lensing. Only longer footprints get several taps.
  double pixel_angle;

  /// Adds each footprint's weighted light to its pixel. A failed ray makes the pixel NaN. `recording` keeps
  /// the sky's colours for later frames. `outlines` may be null; otherwise each pixel's footprints must
  /// together cover just that pixel.
  void add(const RaySet& set, std::span<const Footprint> footprints, const PixelOutlines* outlines,
           std::span<PixelLight> pixels, Recording& recording) const;
};

}  // namespace geodesic::internal
