// Least-squares fitting, both linear and robust nonlinear. It knows nothing of scenes.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// One observation's residual, or nothing if the model does not predict that observation at all.
using Residual = std::optional<Vec3>;
/// Returns a residual for each observation. It is called from several threads at once.
using ResidualFunction = std::function<std::vector<Residual>(const std::vector<double>&)>;

/// How a fit may vary one parameter.
struct ParameterScale {
  double difference_step;  ///< The step for its derivative.
  double longest_step;     ///< The most that one iteration may change it.
  double min = -1e300, max = 1e300;
};

/// Returns the mean length of the residuals, without the longest tenth. A missing one counts as very long.
double trimmed_error(std::span<const Residual> residuals);

/// Values of `trimmed_error` at which a fit may stop early.
struct ErrorGoals {
  double good_enough;  ///< It stops once the error is under this.
  double useful;       ///< It stops if the error falls too slowly to get under this.
};

/// Minimises the residuals by the Levenberg-Marquardt method (Marquardt 1963), with Cauchy weights so that
/// outliers do not pull.
std::vector<double> minimize_residuals(const ResidualFunction& function, std::vector<double> start,
                                       std::span<const ParameterScale> scales, const ErrorGoals& goals);

struct LinearFit {
  std::vector<double> coefficients;
  double rms_residual;
};

/// Finds the combination of the columns that is nearest to `values`.
LinearFit fit_linear(std::span<const std::vector<double>> columns, const std::vector<double>& values);

}  // namespace geodesic::internal
