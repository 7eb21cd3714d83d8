#include "geodesic/verify/fit/explanation.h"

#include <algorithm>

#include "geodesic/verify/fit/error_patterns.h"
#include "geodesic/verify/fit/first_estimate.h"

namespace geodesic::internal {
namespace {

using Fault = Explanation::Fault;
using Hypotheses = std::vector<Hypothesis>;

/// A model is taken to be the better one if it has this many times less error.
constexpr double kClearImprovement = 3;

const Hypothesis& best_of(const Hypotheses& hypotheses) {
  return *std::ranges::min_element(hypotheses, {}, &Hypothesis::error);
}

/// A wrong unit of radius gives the picture of a hole of another mass. This puts a force of another strength,
/// and the camera's distance, in its place.
Hypothesis with_unit_as_force(Hypothesis hypothesis) {
  using enum Parameter;
  const double log_mass = hypothesis.given()[log_radius_unit] - hypothesis.values[log_radius_unit];
  hypothesis.values[extra_bending] = exp(log_mass) - 1;
  hypothesis.values[log_distance] += log_mass;
  hypothesis.values[spin] *= std::min(exp(log_mass), 1.0);
  return hypothesis;
}

class ExplanationSearch {
 public:
  ExplanationSearch(const SceneSettings& scene, const RayData& data, const HypothesisFitter& fitter)
      : scene_(scene), data_(data), fitter_(fitter), radii_(shown_radii(data)) {}

  /// Returns the explanation that the candidate's rays are the scene's, to within real-time accuracy.
  Explanation unchanged() const { return result(as_given(), Fault::none); }

  Explanation run() const {
    const Hypothesis rough = first_estimate(scene_, fitter_);
    const std::vector<Convention> conventions = conventions_of(scene_, suggests_other_unit(rough));
    Hypotheses by_keys;
    for (const Convention& convention : conventions)
      by_keys.push_back(fitter_.fitted(moved_to(convention, rough), rough.free));
    return from_keys(by_keys);
  }

 private:
  /// A fit of the keys can stall where one with a fault finds its way. The keys are then fitted again from
  /// there, so that the fault does not get the credit.
  Explanation from_keys(Hypotheses by_keys) const {
    while (!fitter_.is_exact(best_of(by_keys))) {
      const Hypotheses by_law = with_fault(by_keys, kLawFaults);
      const Hypotheses by_steps = with_step_faults(by_keys, by_law);
      Hypotheses again = with_keys_alone(best_of(by_law).error < best_of(by_steps).error ? by_law : by_steps);
      if (kClearImprovement * best_of(again).error < best_of(by_keys).error) {
        by_keys = std::move(again);
        continue;
      }
      Explanation explanation = with_faults(by_keys, by_law, by_steps);
      if (explanation.fault == Fault::coarse_steps)
        explanation.is_slight = fitter_.is_explained(best_of(by_keys));
      return explanation;
    }
    return without_faults(by_keys);
  }

  Explanation result(const Hypothesis& hypothesis, Fault fault) const {
    return {fitter_.rounded(hypothesis), fault, fitter_.observations(), false,
            std::clamp(2e-3 * hypothesis.error / fitter_.noise(), kRadiusPrecision, 0.03)};
  }

  Hypothesis moved_to(const Convention& convention, const Hypothesis& other) const {
    Hypothesis moved = fitter_.start_from(convention, other.predictor->reflection());
    moved.values = other.values;
    return moved;
  }

  /// Counts the edges of a world's disk that the candidate does not show, if its unit of radius is `unit` M.
  int unseen_edges(const World& world, double unit) const {
    if (!world.disk->info().has_surface) return 0;
    const auto differ = [&](double shown, double edge) {
      return abs(unit * shown / edge - 1) > 0.03 ? 1 : 0;
    };
    return differ(radii_.least, world.annulus().inner_radius) +
           differ(radii_.most, world.annulus().outer_radius);
  }

  /// Counts the edges of the disk too, which tell the unit of length where another law of bending hides it.
  int all_mistakes(const Hypothesis& hypothesis) const {
    return hypothesis.mistakes() + unseen_edges(hypothesis.convention->scene.world,
                                                exp(hypothesis.values[Parameter::log_radius_unit]));
  }

  bool suggests_other_unit(const Hypothesis& hypothesis) const {
    const double unit = scene_.units.length_in_m();
    return abs(hypothesis.values[Parameter::log_radius_unit] - log(2 / unit)) < 0.35 ||
           unseen_edges(scene_.world, 2 / unit) < unseen_edges(scene_.world, unit);
  }

  /// Returns the hypothesis with the fewest mistakes whose error is within the limit, which one of them must
  /// be. If a convention does as well as a wrong number, the convention is the likelier mistake.
  Hypothesis simplest_of(const Hypotheses& hypotheses, double error_limit) const {
    const auto rank = [&](const Hypothesis& hypothesis) {
      return std::pair{all_mistakes(hypothesis),
                       (hypothesis.error + fitter_.noise() / 10) / (1 + hypothesis.convention->changes())};
    };
    std::optional<Hypothesis> best;
    for (const Hypothesis& hypothesis : hypotheses) {
      if (hypothesis.error > error_limit) continue;
      // Simplifying is slow, and is of no use if the hypothesis would lose even with all of its keys reset.
      Hypothesis keyless = hypothesis;
      keyless.free &= kMarchFaults;
      if (best && all_mistakes(keyless) > all_mistakes(*best)) continue;
      const Hypothesis simpler = fitter_.simplified(hypothesis, error_limit);
      if (!best || rank(simpler) < rank(*best)) best = simpler;
    }
    return best.value_or(best_of(hypotheses));
  }

  /// Fits a fault of the march together with the keys. At first, the keys that it can imitate start as given.
  Hypotheses with_fault(const Hypotheses& by_keys, const ParameterSet& fault) const {
    Hypotheses found;
    for (const Hypothesis& keys : by_keys) {
      const ParameterSet free = (keys.free & ~only(Parameter::log_radius_unit)) | fault;
      Hypothesis start = keys;
      for (const Parameter key : {Parameter::log_field_of_view, Parameter::log_distance, Parameter::spin})
        start.values[key] = keys.given()[key];
      found.push_back(fitter_.fitted(start, free));
      if (kClearImprovement * found.back().error > keys.error)
        found.back() = best_of({found.back(), fitter_.fitted(with_unit_as_force(keys), free)});
    }
    return found;
  }

  /// Returns the least error that the keys leave if they cannot imitate another force by a unit of radius.
  double error_in_stated_unit(const Hypotheses& by_keys) const {
    double least = HUGE_VAL;
    for (const Hypothesis& keys : by_keys) {
      const ParameterSet free = keys.free & ~only(Parameter::log_radius_unit);
      least = std::min(least, fitter_.fitted(with_unit_as_force(keys), free).error);
    }
    return least;
  }

  Hypotheses with_keys_alone(Hypotheses by_fault) const {
    for (Hypothesis& hypothesis : by_fault)
      hypothesis = fitter_.fitted(hypothesis, hypothesis.free & ~kMarchFaults);
    return by_fault;
  }

  bool law_helps(const Hypotheses& by_law, const Hypotheses& by_keys) const {
    return kClearImprovement * best_of(by_law).error < error_in_stated_unit(by_keys);
  }

  /// The slow fit of coarse steps is left out if another law explains everything.
  Hypotheses with_step_faults(const Hypotheses& by_keys, const Hypotheses& by_law) const {
    const bool is_needless = fitter_.is_exact(best_of(by_law)) && law_helps(by_law, by_keys);
    return is_needless ? by_keys : with_fault(by_keys, kStepFaults);
  }

  /// The smooth part of a coarse march's error looks like a slightly different law, which then fits only
  /// roughly.
  Explanation by_other_law(const Hypothesis& hypothesis) const {
    const MarchFaults faults = hypothesis.values.faults();
    const double departure =
        abs(faults.newtonian) + abs(faults.extra_bending) + abs(faults.constant_speed) / 2;
    const bool is_other = departure > (fitter_.is_exact(hypothesis) ? 0.005 : 0.05);
    return result(hypothesis, is_other ? Fault::wrong_bending : Fault::coarse_steps);
  }

  Explanation without_faults(const Hypotheses& by_keys) const {
    const double limit = 3 * best_of(by_keys).error + fitter_.noise();
    const Hypothesis simplest = simplest_of(by_keys, limit);
    // A force of the wrong strength acts as a hole of another mass, which changes every length at once.
    const bool changes_mass = simplest.varies(Parameter::log_radius_unit) ||
                              simplest.convention->unit == Convention::Unit::other_throughout;
    if (changes_mass && all_mistakes(simplest) > 1) {
      const Hypotheses by_law = with_fault(by_keys, kLawFaults);
      if (best_of(by_law).error <= limit) {
        const Hypothesis other_law = simplest_of(by_law, limit);
        if (all_mistakes(other_law) < all_mistakes(simplest)) return by_other_law(other_law);
      }
    }
    return result(simplest, Fault::none);
  }

  /// The models of faults are not exact, so a key must explain much more than their own errors to be named.
  Hypothesis simplest_with_fault(const Hypotheses& by_fault, const Hypotheses& by_keys) const {
    const double doubt = std::min(best_of(by_keys).error / 10, 10 * fitter_.noise());
    return simplest_of(by_fault, 3 * best_of(by_fault).error + fitter_.noise() + doubt);
  }

  /// Returns nothing if the law fits so poorly that the keys beside it may only be making up for that.
  std::optional<Explanation> by_best_law(const Hypotheses& by_law, const Hypotheses& by_keys) const {
    const Hypothesis law = simplest_with_fault(by_law, by_keys);
    if (!fitter_.is_credible(best_of(by_law)) && law.mistakes() > 1) return std::nullopt;
    const double limit = 2 * best_of(by_law).error + fitter_.noise();
    if (best_of(by_keys).error <= limit) {
      const Hypothesis keys = simplest_of(by_keys, limit);
      if (all_mistakes(keys) < all_mistakes(law)) return result(keys, Fault::none);
    }
    return by_other_law(law);
  }

  Explanation with_faults(const Hypotheses& by_keys, const Hypotheses& by_law,
                          const Hypotheses& by_steps) const {
    const Hypothesis& keys = best_of(by_keys);
    const Hypothesis& law = best_of(by_law);
    const Hypothesis& steps = best_of(by_steps);
    if ((fitter_.is_exact(law) || 1.5 * law.error < steps.error) && law_helps(by_law, by_keys)) {
      if (std::optional<Explanation> explanation = by_best_law(by_law, by_keys)) return *explanation;
    }
    const bool steps_explain = kClearImprovement * steps.error < keys.error ||
                               (fitter_.is_explained(steps) && !fitter_.is_explained(keys));
    if ((steps_explain && fitter_.is_credible(steps)) ||
        (steps.error < 2 * keys.error && fitter_.is_near(steps) &&
         is_rough(steps, fitter_.observations(), data_)))
      return result(simplest_with_fault(by_steps, by_keys), Fault::coarse_steps);
    if (fitter_.is_explained(keys)) return without_faults(by_keys);
    const bool steps_help = 1.5 * steps.error < keys.error;
    const Hypothesis given = as_given();
    return result(given,
                  has_unmodelled_bending(given, fitter_, steps_help) ? Fault::wrong_bending : Fault::unknown);
  }

  Hypothesis as_given() const { return fitter_.fitted(fitter_.start_from({scene_}, Reflection::none), {}); }

  const SceneSettings& scene_;
  const RayData& data_;
  const HypothesisFitter& fitter_;
  RadiusRange radii_;
};

}  // namespace

std::optional<Explanation> explain_rays(const SceneSettings& scene, const RayData& data,
                                        const RayQuality& quality, Isa isa) {
  std::vector<Observation> observations = choose_observations(data);
  if (observations.size() < kFewestObservations) return std::nullopt;
  const HypothesisFitter fitter(std::move(observations), data.size(), quality.rounding, isa);
  const ExplanationSearch search(scene, data, fitter);
  return quality.is_in_place ? search.unchanged() : search.run();
}

}  // namespace geodesic::internal
