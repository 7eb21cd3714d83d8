// Describes how the numbers in a picture file stand for colours.
#pragma once

#include <functional>

#include "geodesic/base/color/primaries.h"

namespace geodesic::internal {

/// Decodes a sample from 0 to 1 to linear light.
using TransferCurve = std::function<double(double)>;

/// The general parametric curve of ICC.1:2022, section 10.18. It is (a·x + b)^gamma + e from x = d on, and
/// c·x + f below that. `gamma` must be positive.
struct ParametricCurve {
  double gamma = 1;
  double a = 1, b = 0, c = 0, d = 0, e = 0, f = 0;

  /// The result is clipped to [0, 1].
  double operator()(double x) const;
};

/// The defaults mean sRGB for integer samples, and linear light with the primaries of sRGB for floats.
struct ColorEncoding {
  /// These decode the integer samples of red, green and blue. An empty one is the curve of sRGB.
  std::array<TransferCurve, 3> curves = {};
  /// This converts the decoded light to linear sRGB.
  std::optional<ColorMatrix> matrix = {};

  static ColorEncoding of(const TransferCurve& curve, const std::optional<ColorMatrix>& matrix) {
    return {{curve, curve, curve}, matrix};
  }
};

/// Returns the encoding that a pair of code points of ITU-T H.273 stands for. Unspecified ones mean sRGB.
/// With PQ and HLG, the reference white of ITU-R BT.2408 becomes 1. It throws for a code that it does not
/// know.
ColorEncoding encoding_of_code_points(unsigned primaries, unsigned transfer);

/// Applies the curve of sRGB without clipping. It continues above 1, and is odd about 0.
double linear_to_extended_srgb(double linear);

}  // namespace geodesic::internal
