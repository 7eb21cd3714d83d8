#pragma once

#include "geodesic/base/color/thermal.h"
#include "geodesic/base/math/octave_table.h"
#include "geodesic/render/styles/color/color_style.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {

/// Applies frequency shifts to colours. A shift g is the ratio of observed to emitted frequency. Since I_ν/ν³
/// is constant along a ray, a blackbody at temperature T appears as a blackbody at gT. So that a style can
/// weaken them separately, g is split into a gravitational part, which is the shift between observers with no
/// angular momentum, and a Doppler part, which is the rest.
class Shifts {
 public:
  Shifts(const ColorStyle& style, const World& world);

  /// Returns the observed light, in cd/m², of gas at a Boyer–Lindquist `radius` outside the horizon.
  Rgb disk_light(double kelvin, double shift, double radius) const;
  /// Returns the same for gas of any colour. The blackbody only scales that colour by its luminance, and the
  /// shift tints it as it would tint a blackbody at `reference_kelvin`.
  Rgb colored_light(Rgb color, double kelvin, double reference_kelvin, double shift, double radius) const;
  /// Returns the observed light of a star whose luminance is 1 without a shift.
  Rgb star_light(double kelvin, double shift) const;
  /// Returns the factor for the colour of a sky layer, whose spectrum is taken to be a 6500 K blackbody's.
  Rgb sky_gain(double shift) const { return sky_gains_(shift); }

 private:
  Rgb shifted(double kelvin, double shift, double source_lapse) const;

  /// The factors on the temperatures that give the luminance and the colour.
  struct Factors {
    double brightness, color;

    friend Factors operator+(Factors a, Factors b) {
      return {a.brightness + b.brightness, a.color + b.color};
    }
    friend Factors operator*(double scale, Factors a) { return {scale * a.brightness, scale * a.color}; }
  };

  Factors factors_of(double shift, double source_lapse) const;
  /// Tabulates these two powers of a ratio of frequencies.
  static OctaveTable<Factors> powers(double brightness, double color);

  bool is_physical_;
  /// With the gravitational part h and the strengths d and s, the factor is (g/h)^d·h^s = g^d·h^(s − d).
  OctaveTable<Factors> powers_of_shift_, powers_of_gravity_;
  ThermalPalette palette_;
  double spin_;
  double camera_lapse_;
  OctaveTable<Rgb> sky_gains_;
};

}  // namespace geodesic::internal
