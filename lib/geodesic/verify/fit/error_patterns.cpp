#include "geodesic/verify/fit/error_patterns.h"

#include <algorithm>

namespace geodesic::internal {
namespace {

/// How the error of the scene as given depends on how much the rays are bent.
struct ErrorByBending {
  double straight = 0;    ///< The error, in pixels, of the fifth of the observations that are bent the least.
  double curved = 0;      ///< The same for the fifth that are bent the most.
  double of_percent = 0;  ///< The error that those would have if the force were 1% too strong.
};

/// Returns the size of the third differences of the residuals along short runs of pixels.
double roughness_of(const Hypothesis& hypothesis, std::span<const Observation> observations,
                    const RayData& data) {
  const std::vector<Residual> residuals =
      hypothesis.predictor->residuals(hypothesis.values, runs_from(data, observations));
  std::vector<Residual> differences;
  for (std::size_t first = 0; first < residuals.size(); first += kRunLength) {
    const std::span<const Residual> run = std::span(residuals).subspan(first, kRunLength);
    if (std::ranges::count(run, Residual()) > 0) continue;
    const auto at = [&](std::size_t i) { return run[i].value_or(Vec3()); };
    differences.emplace_back(1 / sqrt(20.0) * (at(0) - at(3) + 3 * (at(2) - at(1))));
  }
  return differences.size() < kFewestObservations ? 0 : trimmed_error(differences);
}

ErrorByBending error_by_bending(Hypothesis given, const HypothesisFitter& fitter) {
  const std::vector<Residual> errors = fitter.residuals(given);
  given.values[Parameter::extra_bending] = 1e-2;
  const std::vector<Residual> bent = fitter.residuals(given);
  std::vector<std::pair<double, std::size_t>> by_bending;
  for (std::size_t i = 0; i < errors.size(); ++i) {
    const Residual& error = errors[i];
    const Residual& other = bent[i];
    if (error && other) by_bending.emplace_back(length(*other - *error), i);
  }
  if (by_bending.size() < kFewestObservations) return {};
  std::ranges::sort(by_bending);
  std::vector<Residual> sorted;
  sorted.reserve(by_bending.size());
  for (const auto& [bending, i] : by_bending) sorted.push_back(errors[i]);
  return {trimmed_error(std::span(sorted).first(sorted.size() / 5)),
          trimmed_error(std::span(sorted).last(sorted.size() / 5)),
          by_bending[by_bending.size() * 9 / 10].first};
}

}  // namespace

bool is_rough(const Hypothesis& hypothesis, std::span<const Observation> observations, const RayData& data) {
  constexpr double kRoughShare = 0.06;
  return roughness_of(hypothesis, observations, data) > kRoughShare * hypothesis.error;
}

bool has_unmodelled_bending(const Hypothesis& given, const HypothesisFitter& fitter, bool steps_help) {
  const auto [straight, curved, of_percent] = error_by_bending(given, fitter);
  if (given.values[Parameter::spin] != 0 && !steps_help)
    return curved > 3 * straight && curved > 2 * of_percent;
  return curved > 8 * straight && curved > 10 * of_percent;
}

}  // namespace geodesic::internal
