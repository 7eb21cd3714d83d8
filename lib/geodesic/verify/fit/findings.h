// What a fit reports: the mistakes, and the changes to the scene that reproduce them.
#pragma once

#include "geodesic/verify/diff/comparison.h"
#include "geodesic/verify/fit/explanation.h"

namespace geodesic::internal {

struct Findings {
  std::vector<Cause> causes;
  std::vector<std::string> sets;  ///< These are arguments of `--set`.
  std::vector<std::string> notes;

  /// Adds an assignment, in place of any earlier one to the same key.
  void set(const std::string& assignment);
  /// Adds a cause, whose text then ends with the assignments that explain it, and those assignments.
  void add(const std::string& type, const std::string& text,
           const std::vector<std::string>& assignments = {});
};

/// Names the mistakes in the camera, the hole, the conventions and the march.
void add_ray_findings(const Explanation& explanation, Findings& findings);

Cause coarse_steps_cause();

/// Names the edges of the disk that differ from the scene's.
void add_edge_findings(const Explanation& explanation, const RayData& data, Findings& findings);

/// Names a flux that scales with another power of the frequency shift than the fourth.
void add_flux_findings(const Explanation& explanation, const RayData& data, Findings& findings);

}  // namespace geodesic::internal
