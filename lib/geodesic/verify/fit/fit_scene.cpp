#include "geodesic/verify/fit/fit_scene.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/verify/fit/findings.h"

namespace geodesic::internal {
namespace {

std::optional<std::string> why_unfit(const SceneSettings& scene, const Comparison& result) {
  if (!scene.world.has_spacetime())
    return "--fit needs a scene with one hole, whose solver follows geodesics";
  if (can_be_fitted(result.channels)) return std::nullopt;
  return "--fit needs the channel radius, or sky_x, sky_y and sky_z; capture --probe can read them out of a "
         "shader";
}

Findings findings_of(const Explanation& explanation, const RayData& data) {
  Findings findings;
  add_ray_findings(explanation, findings);
  if (explanation.fault == Explanation::Fault::unknown) return findings;
  if (explanation.fault == Explanation::Fault::none || (explanation.hypothesis.free & kMarchFaults).any())
    add_edge_findings(explanation, data, findings);
  add_flux_findings(explanation, data, findings);
  return findings;
}

bool has_cause(const std::vector<Cause>& causes, std::string_view type) {
  return std::ranges::count(causes, type, &Cause::type) > 0;
}

/// Whether a mistake in handling the pixels explains the difference. Some keys would only imitate it: a
/// flipped picture, for one, is the view from the other side of the disk.
bool is_explained_without_keys(const Comparison& result) {
  return std::ranges::any_of(std::array{"flipped", "mirrored", "half_pixel"},
                             [&](const char* type) { return has_cause(result.causes, type); });
}

/// Whether the tolerance limits the displacement, and the hits keep within that limit.
bool has_hits_in_place(const Comparison& result) {
  const std::optional<double>& limit = result.tolerance.max_displacement;
  return limit && result.grade && result.grade->p99_px < *limit;
}

bool has_failing_places(const Comparison& result) {
  for (std::size_t c = 0; c < result.channels.size(); ++c) {
    const bool is_place = result.channels[c] == "radius" || result.channels[c].starts_with("sky_");
    if (is_place && result.whole.channels[c].failing > 0) return !result.passed;
  }
  return false;
}

/// Rounding alone fails an exact comparison, so that says nothing about the rays.
bool has_misplaced_rays(const Comparison& result) {
  return has_failing_places(result) && !has_hits_in_place(result) && !result.tolerance.is_exact();
}

/// Says why the comparison with the fitted scene still fails, where that is no mistake in the rays.
void add_remaining_notes(const Comparison& remainder, std::vector<std::string>& notes) {
  if (remainder.passed) return;
  if (remainder.tolerance.is_exact())
    notes.emplace_back(
        "the comparison asks for equal bits; for a shader, add --preset realtime or --preset float32");
  std::vector<std::string> failing;
  for (std::size_t c = 0; c < remainder.channels.size(); ++c) {
    if (remainder.whole.channels[c].failing > 0) failing.push_back(remainder.channels[c]);
  }
  if (!failing.empty() && !has_failing_places(remainder))
    notes.push_back("the fit puts the rays in place, and leaves a difference only in " +
                    listed(failing, "and"));
}

/// Adds the mistakes that the comparison with the fitted scene still finds. They can be trusted only if that
/// scene has the candidate's rays, or is the given one.
void add_remaining_causes(const Explanation& explanation, const Comparison& remainder,
                          std::vector<Cause>& causes) {
  using enum Explanation::Fault;
  if (explanation.fault != none && explanation.fault != unknown && !explanation.is_slight) return;
  for (const Cause& cause : remainder.causes) {
    if (!has_cause(causes, cause.type)) causes.push_back(cause);
  }
  const Hypothesis& hypothesis = explanation.hypothesis;
  const bool has_only_keys = (hypothesis.free & ~kKeyParameters & ~kMarchFaults).none() &&
                             hypothesis.predictor->reflection() == Reflection::none;
  if (explanation.is_slight && remainder.causes.empty() && has_only_keys && has_misplaced_rays(remainder))
    causes.push_back(coarse_steps_cause());
}

/// `compare` compares the candidate with another scene.
void add_fit(const SceneSettings& scene, Diff& diff,
             const std::function<Comparison(const SceneSettings&)>& compare, Isa isa) {
  Comparison& result = diff.result;
  if (const std::optional<std::string> reason = why_unfit(scene, result))
    return result.notes.push_back(*reason);
  const RayData data(diff.pair);
  const std::optional<Explanation> explanation = explain_rays(
      scene, data, {diff.pair.depth == Depth::half ? 0x1p-12 : 0, has_hits_in_place(result)}, isa);
  if (!explanation) {
    result.notes.emplace_back("--fit found too few pixels that show a smooth part of the disk or the sky");
    return;
  }
  Findings findings = findings_of(*explanation, data);
  Comparison remainder = result;
  try {
    if (!findings.sets.empty()) remainder = compare(with_assignments(scene, findings.sets));
  } catch (const Error& error) {
    remainder.causes.clear();
    findings.sets.clear();
    findings.notes.push_back(std::string("the fitted scene cannot be rendered: ") + error.what());
  }
  if (remainder.passed || !is_explained_without_keys(result)) result.fit = {findings.sets, remainder.passed};
  if (is_explained_without_keys(result)) return;
  add_remaining_causes(*explanation, remainder, findings.causes);
  add_remaining_notes(remainder, findings.notes);
  result.causes = findings.causes;
  result.notes.insert(result.notes.end(), findings.notes.begin(), findings.notes.end());
}

}  // namespace

Diff diff_and_fit_scene(const SceneSettings& scene, const std::string& name, const StoredImage& candidate,
                        const DiffSettings& settings, const Run& run) {
  Diff diff = diff_scene(scene, name, candidate, settings, run);
  if (!settings.fit) return diff;
  diff.result.fit = {{}, diff.result.passed};
  DiffSettings for_verdict = settings;
  for_verdict.needs_grade = false;
  const auto compare = [&](const SceneSettings& other) {
    return diff_scene(other, name, candidate, for_verdict, run).result;
  };
  if (!diff.result.passed) add_fit(scene, diff, compare, run.isa);
  return diff;
}

}  // namespace geodesic::internal
