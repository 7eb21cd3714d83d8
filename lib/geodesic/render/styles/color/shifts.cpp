#include "geodesic/render/styles/color/shifts.h"

namespace geodesic::internal {
namespace {

constexpr double kDaylightKelvin = 6500;

}  // namespace

Shifts::Shifts(const ColorStyle& style, const World& world)
    : is_physical_(std::min({style.strengths.doppler_color, style.strengths.doppler_brightness,
                             style.strengths.gravity_color, style.strengths.gravity_brightness}) == 1),
      powers_of_shift_(powers(style.strengths.doppler_brightness, style.strengths.doppler_color)),
      powers_of_gravity_(powers(style.strengths.gravity_brightness - style.strengths.doppler_brightness,
                                style.strengths.gravity_color - style.strengths.doppler_color)),
      palette_(style.white_balance),
      spin_(world.black_hole.spin),
      camera_lapse_(world.has_spacetime() ? world.camera->observer(spin_).lapse : 1),
      sky_gains_(-5, 18, [this](double shift) {
        return shifted(kDaylightKelvin, shift, 1) /
               (thermal_luminance(kDaylightKelvin) * palette_(kDaylightKelvin));
      }) {}

OctaveTable<Shifts::Factors> Shifts::powers(double brightness, double color) {
  return {-20, 20, [&](double ratio) {
            const double logarithm = log(ratio);
            return Factors{exp(brightness * logarithm), exp(color * logarithm)};
          }};
}

Shifts::Factors Shifts::factors_of(double shift, double source_lapse) const {
  if (is_physical_) return {shift, shift};
  const Factors whole = powers_of_shift_(shift);
  const Factors gravity = powers_of_gravity_(source_lapse / camera_lapse_);
  return {whole.brightness * gravity.brightness, whole.color * gravity.color};
}

Rgb Shifts::shifted(double kelvin, double shift, double source_lapse) const {
  if (is_physical_) return thermal_luminance(shift * kelvin) * palette_(shift * kelvin);
  const Factors whole = powers_of_shift_(shift);
  const Factors gravity = powers_of_gravity_(source_lapse / camera_lapse_);
  return thermal_luminance(kelvin * whole.brightness * gravity.brightness) *
         palette_(kelvin * whole.color * gravity.color);
}

Rgb Shifts::disk_light(double kelvin, double shift, double radius) const {
  if (is_physical_) return shifted(kelvin, shift, 1);
  return shifted(kelvin, shift, KerrMetric<double>(spin_, radius, 0.0).lapse());
}

Rgb Shifts::colored_light(Rgb color, double kelvin, double reference_kelvin, double shift,
                          double radius) const {
  // A cool blackbody lacks blue, which this keeps from being lost or divided by.
  constexpr Rgb kFloor = {0.02, 0.02, 0.02};
  const Factors factors = factors_of(shift, KerrMetric<double>(spin_, radius, 0.0).lapse());
  const Rgb tint =
      (palette_(reference_kelvin * factors.color) + kFloor) / (thermal_color(reference_kelvin) + kFloor);
  return thermal_luminance(kelvin * factors.brightness) * (color * tint);
}

Rgb Shifts::star_light(double kelvin, double shift) const {
  return 1 / thermal_luminance(kelvin) * shifted(kelvin, shift, 1);
}

}  // namespace geodesic::internal
