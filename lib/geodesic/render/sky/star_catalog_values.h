// Converts the positions and colours that star catalogues use.
#pragma once

#include <optional>
#include <string_view>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// Parses "-05 23 28.1", "5:23.5" or "5h23m28s" into the unit of its first field. It needs two or three
/// fields.
std::optional<double> parse_sexagesimal(std::string_view text);

/// Returns the direction in a layer of a right ascension and a declination, both in degrees.
Vec3 equatorial_direction(double right_ascension, double declination);

/// Returns the same direction for the same star, from its galactic longitude and latitude in degrees.
Vec3 galactic_direction(double longitude, double latitude);

/// Estimates a star's temperature in kelvin from Gaia's colour index BP − RP, treating it as an unreddened
/// dwarf.
double temperature_of_gaia_color(double bp_minus_rp);

}  // namespace geodesic::internal
