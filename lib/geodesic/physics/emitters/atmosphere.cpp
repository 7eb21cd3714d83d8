#include "geodesic/physics/emitters/atmosphere.h"

#include "geodesic/base/color/rgb.h"
#include "geodesic/base/core/choice.h"
#include "geodesic/physics/emitters/gas_velocity.h"
#include "geodesic/physics/transfer/walker_penrose.h"

namespace geodesic::internal {
namespace {

/// A deep atmosphere that scatters by free electrons, at μ = 0, 0.05, …, 1 (Chandrasekhar 1960, table XXIV).
constexpr std::array<LimbLaw, 21> kScatteringLaw = {
    {{0.41441, 0.11713}, {0.4749, 0.08979},   {0.52397, 0.07448},  {0.57001, 0.06311},  {0.61439, 0.0541},
     {0.6577, 0.04667},  {0.70029, 0.04041},  {0.74234, 0.03502},  {0.78398, 0.03033},  {0.8253, 0.02619},
     {0.86637, 0.02252}, {0.90722, 0.01923},  {0.94789, 0.01627},  {0.98842, 0.01358},  {1.02882, 0.011123},
     {1.06911, 0.00888}, {1.10931, 0.006818}, {1.14943, 0.004919}, {1.18947, 0.003155}, {1.22945, 0.001522},
     {1.26938, 0}}};

}  // namespace

FieldTable Atmosphere::fields() {
  return {
      choice_field("atmosphere", type, {{Type::none, "none"}, {Type::scattering, "scattering"}},
                   {.help = "`scattering` darkens the limb and polarises the light that is measured in "
                            "janskys, as electron scattering does."}),
      field("color_correction", color_correction,
            {.range = {1, 10},
             .help = "With this f, the light that is measured in janskys is B(fT)/f⁴, for Planck's law B."})};
}

LimbLaw Atmosphere::limb_law(double mu) const {
  assert(!(mu < 0 || mu > 1));
  if (!scatters()) return {1, 0};
  const double place = mu * (kScatteringLaw.size() - 1);
  const std::size_t row = std::min(static_cast<std::size_t>(place), kScatteringLaw.size() - 2);
  const double share = place - static_cast<double>(row);
  return {
      linear_mix(kScatteringLaw[row].intensity, kScatteringLaw[row + 1].intensity, share),
      linear_mix(kScatteringLaw[row].polarized_fraction, kScatteringLaw[row + 1].polarized_fraction, share)};
}

Stokes light_of_atmosphere(const Atmosphere& atmosphere, const DistantRay& ray, double radius,
                           double inward_rate, int order) {
  if (!atmosphere.scatters()) return {.i = 1};
  const double cos_inclination = ray.observer.cos_inclination;
  // In the plane, the square of the rate of cos θ is Carter's constant. The first crossing leaves the
  // camera's side.
  const double speed =
      sqrt(max(square(ray.y) + (square(ray.x) - square(ray.spin)) * square(cos_inclination), 0.0));
  const bool descends = (cos_inclination != 0 ? cos_inclination > 0 : ray.y > 0) == (order % 2 == 0);
  const CarterFrame<double> frame(ray.spin, radius, 0.0);
  const FourVector<double> photon =
      frame.photon({1, -ray.x * ray.observer.sin_inclination}, inward_rate, descends ? -speed : speed);
  const RayInGas<double> seen = ray_in_gas(frame, photon, keplerian_velocity(frame).vector, {0, 0, 1, 0});
  const auto [intensity, fraction] = atmosphere.limb_law(abs(seen.cos_angle));
  return on_the_sky(intensity * Stokes{1, fraction * seen.q, fraction * seen.u, 0}, ray.spin, ray.observer,
                    ray.x, ray.y);
}

}  // namespace geodesic::internal
