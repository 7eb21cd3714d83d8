#include "geodesic/base/color/color_encoding.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

/// The perceptual quantiser of SMPTE ST 2084, in units of 203 cd/m².
double pq_to_linear(double encoded) {
  const double root = pow(encoded, 32.0 / 2523);
  return 10000.0 / 203 *
         pow(std::max(root - 107.0 / 128, 0.0) / (2413.0 / 128 - 2392.0 / 128 * root), 8192.0 / 1305);
}

/// The scene light of hybrid log-gamma (ITU-R BT.2100), in units of that of a signal of 75%.
double hlg_to_linear(double encoded) {
  const auto light = [](double x) {
    return x <= 0.5 ? x * x / 3 : (exp((x - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  };
  return light(encoded) / light(0.75);
}

/// ITU-T H.273, table 3.
TransferCurve curve_of_code_point(unsigned code) {
  constexpr double kAlpha = 1.099296826809442;
  switch (code) {
    case 2:
    case 13:
      return {};
    case 1:
    case 6:
    case 14:
    case 15:
      return ParametricCurve{1 / 0.45, 1 / kAlpha, 1 - 1 / kAlpha, 1 / 4.5, 4.5 * 0.018053968510807};
    case 4:
      return ParametricCurve{2.2};
    case 5:
      return ParametricCurve{2.8};
    case 8:
      return ParametricCurve{1};
    case 16:
      return pq_to_linear;
    case 18:
      return hlg_to_linear;
    default:
      throw Error("its transfer curve, number {} of ITU-T H.273, is not supported", code);
  }
}

/// ITU-T H.273, table 2.
Chromaticities primaries_of_code_point(unsigned code) {
  constexpr Point kIlluminantC = {0.310, 0.316};
  switch (code) {
    case 1:
    case 2:
      return kSrgbPrimaries;
    case 4:
      return {{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, kIlluminantC};
    case 5:
      return {{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}, kD65};
    case 6:
    case 7:
      return {{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, kD65};
    case 8:
      return {{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, kIlluminantC};
    case 9:
      return kRec2020Primaries;
    case 11:
      return {kDisplayP3Primaries.red, kDisplayP3Primaries.green, kDisplayP3Primaries.blue, {0.314, 0.351}};
    case 12:
      return kDisplayP3Primaries;
    case 22:
      return {{0.63, 0.34}, {0.295, 0.605}, {0.155, 0.077}, kD65};
    default:
      throw Error("its primaries, number {} of ITU-T H.273, are not supported", code);
  }
}

}  // namespace

double ParametricCurve::operator()(double x) const {
  return clamped_unit(x < d ? c * x + f : pow(clamped_unit(a * x + b), gamma) + e);
}

ColorEncoding encoding_of_code_points(unsigned primaries, unsigned transfer) {
  const std::optional<ColorMatrix> matrix = matrix_to_srgb(primaries_of_code_point(primaries));
  return ColorEncoding::of(curve_of_code_point(transfer), matrix);
}

double linear_to_extended_srgb(double linear) {
  const double size = std::abs(linear);
  return size <= 0.0031308 ? 12.92 * linear : std::copysign(1.055 * pow(size, 1 / 2.4) - 0.055, linear);
}

}  // namespace geodesic::internal
