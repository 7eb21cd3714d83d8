#include "geodesic/verify/fit/first_estimate.h"

namespace geodesic::internal {
namespace {

/// Counts the common keys that a hypothesis has clearly changed.
std::size_t moved_keys(const Hypothesis& hypothesis) {
  return (hypothesis.moved() & kCommonMistakes).count();
}

/// Fits the common mistakes and the unit of radius, and then the rare ones if they help.
Hypothesis estimate_from(Hypothesis start, const HypothesisFitter& fitter) {
  start.values[Parameter::azimuth] += start.predictor->azimuth_offset(start.values, fitter.observations());
  Hypothesis common = fitter.fitted(start, kCommonMistakes | only(Parameter::log_radius_unit));
  if (common.error <= fitter.noise() / 2) return common;
  // An offset of the pixels is nearly a change of aim, so the two are fitted together only as a last
  // resort.
  Hypothesis best = common;
  for (const ParameterSet& rare : {kAimMistakes, kSamplingMistakes}) {
    const Hypothesis wider = fitter.fitted(common, common.free | rare);
    if (2 * wider.error < best.error) best = wider;
  }
  if (best.free == common.free || fitter.is_explained(best)) return best;
  const Hypothesis all = fitter.fitted(best, kCommonMistakes | kRareMistakes);
  return fitter.is_explained(all) && 4 * all.error < best.error ? all : best;
}

/// The other keys go far astray in making up for a camera that looks elsewhere, so this aims it first.
Hypothesis better_aimed(const Hypothesis& estimate, const SceneSettings& scene,
                        const HypothesisFitter& fitter) {
  const Hypothesis aimed =
      fitter.fitted(fitter.roughly_aimed(fitter.start_from({scene}, Reflection::none)), kAimMistakes);
  const Hypothesis all =
      fitter.fitted(aimed, kCommonMistakes | kAimMistakes | only(Parameter::log_radius_unit));
  return 2 * all.error < estimate.error ? all : estimate;
}

/// Taking the field of view for its half is a common mistake, and moves a thin, edge-on disk out of a fit's
/// reach.
Hypothesis from_doubled_view(const Hypothesis& estimate, const SceneSettings& scene,
                             const HypothesisFitter& fitter) {
  Hypothesis start = fitter.start_from({scene}, Reflection::none);
  start.values[Parameter::log_field_of_view] += log(2.0);
  const Hypothesis wider = estimate_from(start, fitter);
  return fitter.is_credible(wider) ? wider : estimate;
}

}  // namespace

// A fit cannot pass through a reflection, or from one side of the disk to the other, so those are tried
// apart.
Hypothesis first_estimate(const SceneSettings& scene, const HypothesisFitter& fitter) {
  const Convention given = {scene};
  Hypothesis best = estimate_from(fitter.start_from(given, Reflection::none), fitter);
  if (!fitter.is_credible(best)) best = from_doubled_view(best, scene, fitter);
  if (!fitter.is_credible(best)) best = better_aimed(best, scene, fitter);
  Hypothesis other_side = fitter.start_from(given, Reflection::none);
  other_side.values[Parameter::inclination] = 180 - other_side.values[Parameter::inclination];
  for (const Hypothesis& start : {other_side, fitter.start_from(given, Reflection::azimuth_reversed),
                                  fitter.start_from(given, Reflection::mirrored)}) {
    if (fitter.is_explained(best) && best.predictor->reflection() == Reflection::none) break;
    const Hypothesis other = estimate_from(start, fitter);
    // Without spin, a mirrored picture is also one whose azimuth is reversed about some other direction.
    const bool is_simpler_reflection = best.predictor->reflection() != Reflection::none &&
                                       other.error < 2 * best.error + fitter.noise() &&
                                       moved_keys(other) < moved_keys(best);
    if (2 * other.error + fitter.noise() < best.error || is_simpler_reflection) best = other;
  }
  return best;
}

}  // namespace geodesic::internal
