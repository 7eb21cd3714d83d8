// Finds the simplest account of where a candidate's rays go. docs/fitting.md describes the method.
#pragma once

#include "geodesic/verify/fit/hypothesis.h"

namespace geodesic::internal {

/// Radii that differ by less than this fraction count as equal.
inline constexpr double kRadiusPrecision = 5e-4;

struct Explanation {
  /// What remains once the hypothesis has set its keys.
  enum class Fault {
    none,
    wrong_bending,
    coarse_steps,
    unknown  ///< Nothing explains the candidate. The hypothesis is then the scene as given.
  };

  Hypothesis hypothesis;
  Fault fault;
  std::vector<Observation> observations;
  /// Whether the fault is so small that the candidate may well pass with it.
  bool is_slight = false;
  /// The radii that the hypothesis predicts are right to within this fraction.
  double radius_precision = 0;
};

/// What is known about a candidate's rays before the fit.
struct RayQuality {
  double rounding;   ///< The relative precision in which its values are stored.
  bool is_in_place;  ///< Whether they are as near to the scene's as the tolerance asks.
};

/// Returns nothing if the candidate has too few pixels that show a smooth part of the disk or of the sky.
std::optional<Explanation> explain_rays(const SceneSettings& scene, const RayData& data,
                                        const RayQuality& quality, Isa isa);

}  // namespace geodesic::internal
