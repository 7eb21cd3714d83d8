#pragma once

#include "geodesic/core/memo.h"
#include "geodesic/radiance/gas_light.h"
#include "geodesic/sky/sky_stack.h"

namespace geodesic::internal {

/// A pixel, by where its light comes from. The three coverages add up to at most 1.
struct Light {
  Rgba disk;
  Rgba sky;
  double shadow = 0;
};

/// Turns footprints into light: the disk, and through it the sky's extended layers.
struct Shading {
  const GasLight& disk;
  const SkyStack& sky;
  const Shifts& shifts;
  /// On the sky and unlensed. Only a footprint longer than this is worth several taps.
  double pixel_angle;

  /// Adds each footprint, times its weight, to its pixel. A failed ray makes that NaN.
  /// The tape keeps the sky's colours.
  void add(const RaySet& set, std::span<const Footprint> footprints, std::span<Light> pixels,
           Tape& tape) const;
};

}  // namespace geodesic::internal
