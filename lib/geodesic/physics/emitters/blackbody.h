#pragma once

#include "geodesic/physics/spacetime/units.h"

namespace geodesic::internal {

/// Converts a thin disk's bolometric flux to its specific intensity at one frequency, by Planck's law. A
/// blackbody at the temperature T that is seen with the shift g looks like one at gT, so the observed flux
/// g⁴F/F_max alone determines the intensity.
class Blackbody {
 public:
  /// `units` must have a mass. With the colour correction f, the disk shines as B(fT)/f⁴.
  Blackbody(const PhysicalUnits& units, double spin, double color_correction = 1);

  /// Returns the temperature in kelvin at which the disk emits its peak flux, F_max.
  double peak_temperature() const { return peak_temperature_; }
  /// Returns the specific intensity for a flux g⁴F/F_max, in units of `unit()`. A flux of 1 gives about 1.
  double intensity(double flux) const;
  /// Returns the unit of `intensity`, in Jy per steradian.
  double unit() const;

 private:
  double frequency_;
  double dilution_;  ///< This is 1/f⁴.
  double peak_temperature_;
  double peak_exponent_;  ///< hν/(fkT) at the peak temperature.
  double unit_occupation_;
};

}  // namespace geodesic::internal
