#include "geodesic/render/sky/star_catalog_values.h"

#include <algorithm>
#include <array>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {

std::optional<double> parse_sexagesimal(std::string_view text) {
  // The sign is read apart, because it would be lost in "-00 30".
  const bool is_negative = text.starts_with('-') || text.starts_with("−");
  if (is_negative || text.starts_with('+'))
    text.remove_prefix(text.starts_with("−") ? std::string_view("−").size() : 1);
  double sum = 0;
  double divisor = 1;
  for (text = trimmed(text); !text.empty(); divisor *= 60) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
    const std::optional<double> field = parse_number(digits);
    // Rounding can leave 60 in the last field.
    if (!field || divisor > 3600 || (divisor > 1 && *field > 60)) return std::nullopt;
    sum += *field / divisor;
    text.remove_prefix(digits.size());
    text.remove_prefix(std::min(text.find_first_not_of(" :hdms'\"°′″"), text.size()));
    if (!text.empty() && digits.find('.') != std::string_view::npos) return std::nullopt;
  }
  if (divisor < 3600) return std::nullopt;
  return is_negative ? -sum : sum;
}

// Right ascension grows to the left as seen from inside the sky, so its sign is reversed.
Vec3 equatorial_direction(double right_ascension, double declination) {
  return axes_facing(-right_ascension, declination).forward;
}

// These are the directions of the galactic centre, of l = 90° and of the north galactic pole in the ICRS (ESA
// 1997, The Hipparcos and Tycho Catalogues, volume 1, equation 1.5.11).
Vec3 galactic_direction(double longitude, double latitude) {
  constexpr Vec3 kCenter = {-0.0548755604, -0.8734370902, -0.4838350155};
  constexpr Vec3 kRotation = {0.4941094279, -0.4448296300, 0.7469822445};
  constexpr Vec3 kPole = {-0.8676661490, -0.1980763734, 0.4559837762};
  const Vec3 galactic = axes_facing(longitude, latitude).forward;
  const Vec3 icrs = galactic.z * kCenter + galactic.x * kRotation + galactic.y * kPole;
  return normalized(Vec3{-icrs.y, icrs.z, icrs.x});
}

// The points are the types B9 to M8 of the mean dwarf sequence (Pecaut and Mamajek 2013, with the Gaia
// colours of Mamajek's online table). 1/T is interpolated linearly, and extrapolated on the blue side as far
// as −0.6.
double temperature_of_gaia_color(double bp_minus_rp) {
  struct Dwarf {
    double color, kelvin;
  };
  constexpr auto kDwarfs = std::to_array<Dwarf>({{-0.120, 10700},
                                                 {-0.037, 9700},
                                                 {0.194, 8100},
                                                 {0.377, 7220},
                                                 {0.587, 6550},
                                                 {0.823, 5770},
                                                 {0.983, 5290},
                                                 {1.43, 4440},
                                                 {1.84, 3850},
                                                 {2.23, 3560},
                                                 {2.94, 3210},
                                                 {3.35, 3060},
                                                 {4.16, 2810},
                                                 {4.86, 2570}});
  const double color = std::clamp(bp_minus_rp, -0.6, kDwarfs.back().color);
  std::size_t upper = 1;
  while (kDwarfs[upper].color < color) ++upper;
  const Dwarf& blue = kDwarfs[upper - 1];
  const Dwarf& red = kDwarfs[upper];
  const double share = (color - blue.color) / (red.color - blue.color);
  return 1 / ((1 - share) / blue.kelvin + share / red.kelvin);
}

}  // namespace geodesic::internal
