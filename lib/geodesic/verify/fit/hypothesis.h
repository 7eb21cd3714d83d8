// A hypothesis is one way in which a candidate may have been made: a convention, and the parameters that
// differ from the scene's. These are the steps that improve and simplify one.
#pragma once

#include <memory>

#include "geodesic/verify/fit/conventions.h"
#include "geodesic/verify/fit/prediction.h"

namespace geodesic::internal {

struct Hypothesis {
  std::shared_ptr<const Convention> convention;
  std::shared_ptr<const Predictor> predictor;
  Parameters values;
  ParameterSet free = {};   ///< All other parameters have the values of the convention's scene.
  double error = HUGE_VAL;  ///< This is the `trimmed_error` of the observations, in pixels.

  const Parameters& given() const { return predictor->parameters().given(); }
  bool varies(Parameter which) const { return (free & only(which)).any(); }
  /// The parameters whose values are clearly not the given ones.
  ParameterSet moved() const;
  /// The number of mistakes that it supposes. All faults of the march count as one.
  int mistakes() const;
};

class HypothesisFitter {
 public:
  /// `rounding` is the relative precision in which the observed values are stored.
  HypothesisFitter(std::vector<Observation> observations, Size size, double rounding, Isa isa);

  const std::vector<Observation>& observations() const { return observations_; }
  /// The error, in pixels, that a right shader may have.
  double noise() const { return negligible_error_ + rounding_error_; }

  bool is_exact(const Hypothesis& hypothesis) const { return hypothesis.error <= noise() / 4; }
  /// Whether its error can be put down to float32 and to fine steps.
  bool is_explained(const Hypothesis& hypothesis) const { return hypothesis.error <= 2 * noise(); }
  /// Whether it fits well enough, for an inexact model of a fault, to be believed about the keys.
  bool is_credible(const Hypothesis& hypothesis) const { return hypothesis.error <= 30 * noise(); }
  /// Whether it has found the picture at all, so that the pattern of its errors means something.
  bool is_near(const Hypothesis& hypothesis) const { return hypothesis.error <= 1000 * noise(); }

  /// Returns the hypothesis that the candidate is exactly the convention's scene.
  Hypothesis start_from(const Convention& convention, Reflection reflection) const;
  std::vector<Residual> residuals(const Hypothesis& hypothesis) const;

  /// Tries a grid of directions that reaches a whole field of view to each side, and takes the best.
  Hypothesis roughly_aimed(Hypothesis hypothesis) const;
  /// Fits those of the parameters `free` that the scene has, from their present values, and resets the
  /// others. It gives up early if the error is unlikely to fall to `useful_error`.
  Hypothesis fitted(Hypothesis hypothesis, const ParameterSet& free, double useful_error = HUGE_VAL) const;
  /// Resets one parameter after another, and fits the rest again, while the error stays within the limit.
  Hypothesis simplified(Hypothesis hypothesis, double error_limit) const;
  /// Rounds the value of each key to as few digits as the observations allow.
  Hypothesis rounded(Hypothesis hypothesis) const;

 private:
  Hypothesis with_fewer_parameters(Hypothesis hypothesis, double error_limit) const;

  std::vector<Observation> observations_;
  Size size_;
  Isa isa_;
  double negligible_error_ = 0;  ///< This is a tenth of what the preset float32 allows, in pixels.
  double rounding_error_ = 0;
};

/// Returns the number from `low` to `high` that has the fewest significant digits, and is nearest to
/// `wanted`.
double roundest_between(double low, double high, double wanted);

}  // namespace geodesic::internal
