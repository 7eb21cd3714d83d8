// Measures the errors of every pixel of a pair of images.
#pragma once

#include "geodesic/verify/diff/comparison.h"

namespace geodesic::internal {

/// Fills in the statistics of `diff.result`, its maps of failing pixels, and its notes on moved edges.
void measure_errors(Diff& diff);

}  // namespace geodesic::internal
