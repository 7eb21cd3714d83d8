#pragma once

#include <cassert>

#include "geodesic/base/core/choice.h"
#include "geodesic/physics/spacetime/cgs.h"

namespace geodesic::internal {

/// The unit in which a scene gives lengths and times: the hole's mass M, or its Schwarzschild radius 2M.
enum class LengthUnit { mass, schwarzschild_radius };

/// The mass, distance and other properties of a real source, which convert a scene's geometric units
/// (G = c = M = 1) to physical ones.
struct PhysicalUnits {
  std::optional<double> mass;
  std::optional<double> distance;
  std::optional<double> accretion_rate;
  double frequency = 230e9;
  std::string source = "Black hole";
  double right_ascension = 0;
  double declination = 0;
  double mjd = 51544;
  LengthUnit length = LengthUnit::mass;

  FieldTable fields() {
    return {
        choice_field(
            "length", length, {{LengthUnit::mass, "M"}, {LengthUnit::schwarzschild_radius, "rs"}},
            {.help = "The unit of every key that this page lists in M, and of `radius` and `delay` in "
                     "results. `rs` is 2 M. A key left at its default keeps its physical size."}),
        field("mass", mass,
              {.unit = "solar masses",
               .range = {1e-6, 1e13},
               .words = {"none"},
               .help = "The mass of the hole."}),
        field("distance", distance,
              {.unit = "parsecs",
               .range = {1e-6, 1e11},
               .words = {"none"},
               .help = "The distance to the hole."}),
        field("accretion_rate", accretion_rate,
              {.unit = "solar masses a year",
               .range = {1e-30, 1e10},
               .words = {"auto"},
               .help = "Sets a thin disk's temperature; auto is 2.2e-9 of the hole's mass per year, a tenth "
                       "of the Eddington "
                       "rate."}),
        field("frequency", frequency,
              {.unit = "Hz",
               .range = {1e3, 1e22},
               .help = "The observing frequency, at which flux densities in janskys are measured."}),
        text_field("source", source, {.help = "The source's name in FITS files: up to 68 ASCII characters."}),
        field("right_ascension", right_ascension,
              {.unit = "degrees", .range = {0, 360}, .help = "The hole's right ascension, in the ICRS."}),
        field("declination", declination,
              {.unit = "degrees", .range = {-90, 90}, .help = "The hole's declination, in the ICRS."}),
        field("mjd", mjd,
              {.unit = "days",
               .range = {0, 1e6},
               .help = "The modified Julian date of the observation, or of the first frame of a film."})};
  }

  /// Returns the scene's unit of length in M. It is a power of two, so conversions are exact.
  double length_in_m() const { return length == LengthUnit::mass ? 1 : 2; }

  /// Returns the accretion rate. Its default is a tenth of the Eddington rate, and needs the mass.
  double solar_masses_per_year() const {
    assert(accretion_rate || mass);
    return accretion_rate.value_or(2.2e-9 * *mass);
  }

  /// Returns GM/c³, which needs the mass.
  double seconds_per_m() const { return mass.value() * kSolarMassInCm / kLightSpeedCgs; }

  /// Returns the modified Julian date at a time, in M, after `mjd`.
  double mjd_after(double time) const {
    constexpr double kSecondsPerDay = 86400;
    return mjd + time * seconds_per_m() / kSecondsPerDay;
  }

  /// Returns the angle that one M spans on the sky, if both the mass and the distance are given.
  std::optional<double> microarcseconds_per_m() const {
    // One au at a distance of one parsec spans one arcsecond.
    constexpr double kSolarMassInAu = 1476.6250380501 / 149597870700;
    if (!mass || !distance) return std::nullopt;
    return 1e6 * kSolarMassInAu * *mass / *distance;
  }
};

}  // namespace geodesic::internal
