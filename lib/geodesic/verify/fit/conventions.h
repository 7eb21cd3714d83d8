// A shader may follow other conventions than its scene states. Unlike a wrong number, such a difference
// cannot be approached by small steps, so a fit tries each in turn.
#pragma once

#include "geodesic/render/styles/scene_settings.h"

namespace geodesic::internal {

/// The scene, as it would be under one choice of conventions.
struct Convention {
  /// The candidate has the other unit of length, and so do either its results alone or the scene's numbers
  /// too.
  enum class Unit { as_given, other_in_results, other_throughout };

  SceneSettings scene;
  std::vector<std::string> sets = {};  ///< These make that scene from the given one.
  bool has_other_launch = false;
  Unit unit = Unit::as_given;

  int changes() const { return (has_other_launch ? 1 : 0) + (unit == Unit::as_given ? 0 : 1); }
};

/// Returns the valid conventions, of which the given one is the first. Those with the other unit of length
/// are left out unless `may_have_other_unit`.
std::vector<Convention> conventions_of(const SceneSettings& scene, bool may_have_other_unit);

}  // namespace geodesic::internal
