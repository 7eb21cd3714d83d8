#include "geodesic/physics/emitters/plunging_gas.h"

#include <cassert>

#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {

// At the ISCO, eqs. 2.12 and 2.13 of Bardeen, Press and Teukolsky (1972) reduce to these forms.
PlungingGas::PlungingGas(double spin)
    : spin_(spin),
      isco_(isco_radius(spin)),
      energy_(sqrt(1 - 2 / (3 * isco_))),
      angular_momentum_(2 * (3 * sqrt(isco_) - 2 * spin) / sqrt(3 * isco_)) {}

// The shift is 1/(−p·u), with both momenta from eq. 2.9 of the same paper at θ = 90°. The gas's radial
// potential has a triple root at the ISCO, and so equals (1 − E²) r (r_isco − r)³.
double PlungingGas::frequency_shift(double radius, const RayAtGas& ray) const {
  assert(radius > horizon_radius(spin_) && radius <= isco_);
  const double depth = isco_ - radius;
  const double fall = sqrt(2 / (3 * isco_) * radius * depth) * depth;
  const KerrMetric<double> metric(spin_, radius, 0.0);
  const double around =
      metric.scaled_inverse_product(ray.energy, ray.angular_momentum, energy_, angular_momentum_);
  return 1 / (around / square(radius) + ray.inward_rate * fall / metric.delta());
}

}  // namespace geodesic::internal
