// What a figure's raster can show of light that is measured in janskys.
#pragma once

#include <span>

#include "geodesic/physics/transfer/stokes.h"

namespace geodesic::internal {

struct LightQuantity {
  enum class Measure { intensity, temperature, fraction };

  const char* name;
  const char* label;
  Measure measure;
  double (*of)(const Stokes& light);
  bool needs_polarization = true;
  bool has_sign = false;

  /// Returns the unit of `value`.
  const char* unit() const;
  /// Returns the quantity for light in Jy/µas², at a frequency in Hz. A fraction needs some light.
  double value(const Stokes& light, double frequency) const;
};

/// The first is Stokes I.
std::span<const LightQuantity> light_quantities();

/// Returns √(Q² + U²).
double linear_polarization(const Stokes& light);

}  // namespace geodesic::internal
