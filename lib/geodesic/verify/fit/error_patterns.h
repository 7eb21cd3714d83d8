// Recognises faults that no model fits, by the pattern of the errors that they leave.
#pragma once

#include "geodesic/verify/fit/hypothesis.h"

namespace geodesic::internal {

/// Whether the errors have the sawtooth that a march leaves where its steps meet the disk.
bool is_rough(const Hypothesis& hypothesis, std::span<const Observation> observations, const RayData& data);

/// Whether the scene as given is right where light runs nearly straight and wrong where it bends, by more
/// than coarse steps would make it. The models of faults have no spin, so a smaller error will do for a
/// spinning hole unless `steps_help`, which says that the model of coarse steps lessens it.
bool has_unmodelled_bending(const Hypothesis& given, const HypothesisFitter& fitter, bool steps_help);

}  // namespace geodesic::internal
