// Stores tables of smooth functions as short text, which `unpack` in script/plate.js reads.
//
// Each value becomes a whole number of steps. The third differences of those numbers are written as Base64
// variable-length quantities, as in source maps (ECMA-426). Most take one or two characters.
#pragma once

#include <span>

#include "geodesic/scene/document.h"

namespace geodesic::internal {

/// The values are rounded to multiples of `step`.
Json packed_linearly(std::span<const double> values, double step);

/// The values must not be negative. Those above `floor` keep four significant digits.
Json packed_logarithmically(std::span<const double> values, double floor);

}  // namespace geodesic::internal
