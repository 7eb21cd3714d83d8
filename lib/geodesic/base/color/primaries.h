// Converts linear RGB with any primaries and white point to the primaries and the white point of sRGB.
#pragma once

#include <optional>

#include "geodesic/base/color/rgb.h"
#include "geodesic/base/math/point.h"

namespace geodesic::internal {

/// A linear map of colours. Each member is the result for one unit of that component.
struct ColorMatrix {
  Rgb red, green, blue;

  friend Rgb operator*(const ColorMatrix& m, Rgb x) { return x.r * m.red + x.g * m.green + x.b * m.blue; }
  friend ColorMatrix operator*(const ColorMatrix& m, const ColorMatrix& n) {
    return {m * n.red, m * n.green, m * n.blue};
  }
  static ColorMatrix diagonal(Rgb gains) { return {{gains.r, 0, 0}, {0, gains.g, 0}, {0, 0, gains.b}}; }
};

/// The CIE 1931 xy coordinates of a colour space's primaries and white point.
struct Chromaticities {
  Point red, green, blue, white;
};

inline constexpr Point kD65 = {0.3127, 0.3290};
inline constexpr Chromaticities kSrgbPrimaries = {{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, kD65};
inline constexpr Chromaticities kDisplayP3Primaries = {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, kD65};
inline constexpr Chromaticities kRec2020Primaries = {{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}, kD65};
inline constexpr Chromaticities kAcesCgPrimaries = {
    {0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, {0.32168, 0.33767}};

/// Returns the matrix to linear sRGB for a space whose primaries have the CIE XYZ values in `to_xyz`. Their
/// sum is adapted to D65 by the Bradford transform (ICC.1:2022, annex E), so white stays white. There is no
/// matrix if the space is sRGB, apart from the rounding of a file's numbers. It throws if the primaries do
/// not span a colour space.
std::optional<ColorMatrix> matrix_to_srgb(const ColorMatrix& to_xyz);

/// The same for a space that is given by its chromaticities. CIE XYZ itself is converted without adaptation,
/// because its equal components are not meant as the white of a picture.
std::optional<ColorMatrix> matrix_to_srgb(const Chromaticities& space);

/// Returns the inverse of that matrix.
ColorMatrix matrix_from_srgb(const Chromaticities& space);
/// Returns the matrix from a space to CIE XYZ, adapted to the white of ICC profiles, which is D50.
ColorMatrix matrix_to_profile_space(const Chromaticities& space);

}  // namespace geodesic::internal
