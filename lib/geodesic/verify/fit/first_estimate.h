// The first stage of a fit, which finds roughly where the candidate's camera is.
#pragma once

#include "geodesic/verify/fit/hypothesis.h"

namespace geodesic::internal {

/// Fits the keys and the unit of radius, under the scene's own conventions and without any fault of the
/// march.
Hypothesis first_estimate(const SceneSettings& scene, const HypothesisFitter& fitter);

}  // namespace geodesic::internal
