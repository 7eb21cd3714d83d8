#include "geodesic/base/color/primaries.h"

#include "geodesic/base/core/error.h"

namespace geodesic::internal {
namespace {

/// The Bradford transform from CIE XYZ to cone responses.
constexpr ColorMatrix kBradford = {
    {0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}};

/// The sRGB profiles in common use differ from the identity by less than this in each entry.
constexpr double kIdentityTolerance = 0.003;

[[noreturn]] void refuse_primaries() { throw Error("its primaries and white point form no colour space"); }

Rgb cross_product(Rgb x, Rgb y) {
  return {x.g * y.b - x.b * y.g, x.b * y.r - x.r * y.b, x.r * y.g - x.g * y.r};
}

ColorMatrix inverse_of(const ColorMatrix& m) {
  const Rgb x = cross_product(m.green, m.blue);
  const Rgb y = cross_product(m.blue, m.red);
  const Rgb z = cross_product(m.red, m.green);
  const double determinant = x.r * m.red.r + x.g * m.red.g + x.b * m.red.b;
  if (!(std::abs(determinant) > 1e-6 && std::abs(determinant) < 1e6)) refuse_primaries();
  const double scale = 1 / determinant;
  return {scale * Rgb{x.r, y.r, z.r}, scale * Rgb{x.g, y.g, z.g}, scale * Rgb{x.b, y.b, z.b}};
}

/// Scales the primaries so that they add up to the white point at a luminance of 1.
ColorMatrix matrix_to_xyz(const Chromaticities& space) {
  const auto xyz = [](Point p) { return Rgb{p.x, p.y, 1 - p.x - p.y}; };
  if (!(space.white.y > 0)) refuse_primaries();
  const ColorMatrix unscaled = {xyz(space.red), xyz(space.green), xyz(space.blue)};
  return unscaled * ColorMatrix::diagonal(inverse_of(unscaled) * (1 / space.white.y * xyz(space.white)));
}

bool is_nearly_identity(const ColorMatrix& m) {
  return std::ranges::all_of(
      std::array{m.red - Rgb{1, 0, 0}, m.green - Rgb{0, 1, 0}, m.blue - Rgb{0, 0, 1}},
      [](Rgb gap) { return (gap * gap).largest() < kIdentityTolerance * kIdentityTolerance; });
}

}  // namespace

std::optional<ColorMatrix> matrix_to_srgb(const ColorMatrix& to_xyz) {
  inverse_of(to_xyz);  // This refuses primaries that lie on one line.
  const ColorMatrix srgb_to_cones = kBradford * matrix_to_xyz(kSrgbPrimaries);
  const ColorMatrix to_cones = kBradford * to_xyz;
  const Rgb white = to_cones * kWhiteLight;
  if (!(std::min({white.r, white.g, white.b}) > 1e-3)) refuse_primaries();
  const ColorMatrix adaptation = ColorMatrix::diagonal(srgb_to_cones * kWhiteLight / white);
  const ColorMatrix matrix = inverse_of(srgb_to_cones) * adaptation * to_cones;
  return is_nearly_identity(matrix) ? std::nullopt : std::optional(matrix);
}

std::optional<ColorMatrix> matrix_to_srgb(const Chromaticities& space) {
  const ColorMatrix to_xyz = matrix_to_xyz(space);
  if (is_nearly_identity(to_xyz)) return inverse_of(matrix_to_xyz(kSrgbPrimaries));
  return matrix_to_srgb(to_xyz);
}

ColorMatrix matrix_from_srgb(const Chromaticities& space) {
  return inverse_of(matrix_to_srgb(space).value_or(ColorMatrix::diagonal(kWhiteLight)));
}

ColorMatrix matrix_to_profile_space(const Chromaticities& space) {
  constexpr Rgb kD50 = {0.9642, 1, 0.8249};
  const ColorMatrix to_cones = kBradford * matrix_to_xyz(space);
  return inverse_of(kBradford) * ColorMatrix::diagonal(kBradford * kD50 / (to_cones * kWhiteLight)) *
         to_cones;
}

}  // namespace geodesic::internal
