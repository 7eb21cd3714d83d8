#include "geodesic/render/styles/figure/light_quantities.h"

#include "geodesic/base/math/elementary.h"
#include "geodesic/physics/spacetime/cgs.h"

namespace geodesic::internal {
namespace {

template <double Stokes::*kParameter>
double stokes_value(const Stokes& light) {
  return light.*kParameter;
}

using Measure = LightQuantity::Measure;
constexpr std::array<LightQuantity, 7> kLightQuantities = {
    {{"intensity", "𝐼", Measure::intensity, stokes_value<&Stokes::i>, false},
     {"brightness_temperature", "𝑇_{b}", Measure::temperature, stokes_value<&Stokes::i>, false},
     {"stokes_q", "𝑄", Measure::intensity, stokes_value<&Stokes::q>, true, true},
     {"stokes_u", "𝑈", Measure::intensity, stokes_value<&Stokes::u>, true, true},
     {"stokes_v", "𝑉", Measure::intensity, stokes_value<&Stokes::v>, true, true},
     {"polarized_intensity", "𝑃", Measure::intensity, linear_polarization},
     {"polarized_fraction", "|𝑚|", Measure::fraction, linear_polarization}}};

}  // namespace

const char* LightQuantity::unit() const {
  return measure == Measure::intensity ? "Jy µas^{−2}" : measure == Measure::temperature ? "K" : "%";
}

// The brightness temperature is that of the Rayleigh-Jeans law, T = I·c²/(2kν²), for I in erg/(s cm² Hz sr).
double LightQuantity::value(const Stokes& light, double frequency) const {
  if (measure == Measure::intensity) return of(light);
  if (measure == Measure::fraction) return 100 * of(light) / light.i;
  constexpr double kMicroarcsecondsPerRadian = 180 * 3600e6 / kPi;
  return of(light) * kJanskyCgs * square(kMicroarcsecondsPerRadian * kLightSpeedCgs / frequency) /
         (2 * kBoltzmannCgs);
}

std::span<const LightQuantity> light_quantities() { return kLightQuantities; }

double linear_polarization(const Stokes& light) { return sqrt(square(light.q) + square(light.u)); }

}  // namespace geodesic::internal
