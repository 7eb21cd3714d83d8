#pragma once

#include "geodesic/base/core/fields.h"
#include "geodesic/physics/spacetime/observer.h"
#include "geodesic/physics/transfer/stokes.h"

namespace geodesic::internal {

/// The light that leaves an atmosphere in one direction.
struct LimbLaw {
  double intensity;           ///< Relative to that of a blackbody with the same flux.
  double polarized_fraction;  ///< The light is polarised parallel to the surface.
};

/// The surface layer of a thin disk.
struct Atmosphere {
  enum class Type { none, scattering };

  Type type = Type::none;
  double color_correction = 1;

  FieldTable fields();

  bool scatters() const { return type == Type::scattering; }
  /// `mu` is the cosine of the angle from the normal in the gas's frame, from 0 to 1.
  LimbLaw limb_law(double mu) const;
};

/// A ray that a distant observer sees at (x, y) on the sky, in M.
struct DistantRay {
  double spin;
  Observer observer;
  double x, y;
};

/// Returns the light that the ray brings from the atmosphere for a unit of a blackbody's intensity, with
/// north along the projected spin axis. The gas is on a circular orbit. `inward_rate` and `order` are those
/// of the hit.
Stokes light_of_atmosphere(const Atmosphere& atmosphere, const DistantRay& ray, double radius,
                           double inward_rate, int order);

}  // namespace geodesic::internal
