// Inside the innermost stable circular orbit (ISCO), a thin disk's gas falls along the equatorial geodesic
// that has the energy and the angular momentum of that orbit (Cunningham 1975).
#pragma once

namespace geodesic::internal {

/// The constants of a ray, for an energy of 1 at the camera, and its motion where it meets the gas.
struct RayAtGas {
  double energy, angular_momentum;
  double inward_rate;  ///< The derivative of 1/r in Mino time, which runs backwards from the camera.
};

class PlungingGas {
 public:
  explicit PlungingGas(double spin);

  double isco() const { return isco_; }

  /// Returns the ratio of observed to emitted frequency, for a radius between the horizon and the ISCO.
  double frequency_shift(double radius, const RayAtGas& ray) const;

 private:
  double spin_, isco_;
  double energy_, angular_momentum_;  ///< These are per unit of the gas's rest mass.
};

}  // namespace geodesic::internal
