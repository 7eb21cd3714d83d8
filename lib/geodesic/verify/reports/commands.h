// Composes the commands that reports suggest. Each runs as printed, from the folder of the run that printed
// it.
#pragma once

#include "geodesic/verify/diff/case_result.h"
#include "geodesic/verify/diff/diff_settings.h"

namespace geodesic::internal {

/// Returns the command `diff` that repeats a comparison, with further changes to its scene.
std::string diff_command(const Comparison& comparison, const DiffSettings& settings,
                         const std::vector<std::string>& further_sets = {});

/// Returns what to do after a comparison with a scene file.
std::vector<NextStep> steps_after_diff(const Comparison& comparison, DiffSettings settings);

/// Returns the command `golden ACTION` for one case alone.
std::string golden_command(std::string_view action, const std::string& manifest, const std::string& name);

}  // namespace geodesic::internal
