#include "geodesic/verify/fit/least_squares.h"

// Eigen's vectorised products round differently on each instruction set.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Cholesky>

#include <algorithm>
#include <numeric>

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {
namespace {

constexpr double kMissingLength = 1e4;
constexpr int kMaxIterations = 25;

double length_of(const Residual& residual) {
  return residual && length(*residual) < kMissingLength ? length(*residual) : kMissingLength;
}

std::vector<double> sorted_lengths(std::span<const Residual> residuals) {
  std::vector<double> lengths(residuals.size());
  std::ranges::transform(residuals, lengths.begin(), length_of);
  std::ranges::sort(lengths);
  return lengths;
}

double cauchy_cost(std::span<const Residual> residuals, double width) {
  double cost = 0;
  for (const Residual& residual : residuals)
    cost += log(1 + square(std::min(length_of(residual) / width, 1e3)));
  return cost;
}

/// The normal equations of a linear least-squares problem.
class NormalEquations {
 public:
  explicit NormalEquations(std::size_t size)
      : matrix_(Eigen::MatrixXd::Zero(index(size), index(size))),
        vector_(Eigen::VectorXd::Zero(index(size))) {}

  /// Adds the equation row·x = value.
  void add(std::span<const double> row, double value, double weight) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      vector_(index(i)) += weight * row[i] * value;
      for (std::size_t j = 0; j <= i; ++j) matrix_(index(i), index(j)) += weight * row[i] * row[j];
    }
  }

  /// The diagonal is raised by the fraction `damping`. A parameter without any effect stays at 0.
  std::vector<double> solve(double damping) const {
    Eigen::MatrixXd damped = matrix_;
    for (Eigen::Index i = 0; i < damped.rows(); ++i)
      damped(i, i) += damped(i, i) > 0 ? damping * damped(i, i) : 1;
    const Eigen::VectorXd solution = damped.ldlt().solve(vector_);
    return {solution.data(), solution.data() + solution.size()};
  }

 private:
  static Eigen::Index index(std::size_t i) { return static_cast<Eigen::Index>(i); }

  Eigen::MatrixXd matrix_;  ///< Only its lower triangle is filled.
  Eigen::VectorXd vector_;
};

class LevenbergMarquardt {
 public:
  LevenbergMarquardt(const ResidualFunction& function, std::vector<double> start,
                     std::span<const ParameterScale> scales)
      : function_(function), scales_(scales), values_(std::move(start)), residuals_(function(values_)) {}

  const std::vector<double>& values() const { return values_; }
  double error() const { return trimmed_error(residuals_); }

  /// Takes one step, and returns whether another is worth taking.
  bool iterate() {
    const double width = std::max(2 * sorted_lengths(residuals_)[residuals_.size() / 2], 1e-9);
    const double cost = cauchy_cost(residuals_, width);
    const NormalEquations equations = linearized(width);
    for (; damping_ < kMostDamping; damping_ *= 100) {
      std::vector<double> values = stepped(equations.solve(damping_));
      std::vector<Residual> residuals = function_(values);
      const double gain = 1 - cauchy_cost(residuals, width) / cost;
      if (!(gain > 0)) continue;
      values_ = std::move(values);
      residuals_ = std::move(residuals);
      damping_ = std::max(damping_ / 100, kLeastDamping);
      return gain > 1e-2;
    }
    return false;
  }

 private:
  static constexpr double kLeastDamping = 1e-9;
  static constexpr double kMostDamping = 1e4;

  double difference_step(std::size_t i) const {
    const double step = scales_[i].difference_step;
    return values_[i] + step <= scales_[i].max ? step : -step;
  }

  NormalEquations linearized(double width) const {
    std::vector<std::vector<Residual>> moved(values_.size());
    parallel_for(values_.size(), [&](std::size_t i) {
      std::vector<double> values = values_;
      values[i] += difference_step(i);
      moved[i] = function_(values);
    });
    NormalEquations equations(values_.size());
    for (std::size_t k = 0; k < residuals_.size(); ++k) add_observation(k, moved, width, equations);
    return equations;
  }

  /// An observation is left out if the model jumps there, or stops predicting it.
  void add_observation(std::size_t k, const std::vector<std::vector<Residual>>& moved, double width,
                       NormalEquations& equations) const {
    constexpr double kJump = 3;
    const Residual& residual = residuals_[k];
    if (!residual || length_of(residual) == kMissingLength) return;
    std::array<std::vector<double>, 3> rows;
    for (std::size_t i = 0; i < moved.size(); ++i) {
      const Residual& other = moved[i][k];
      if (!other || !(length(*other - *residual) < kJump)) return;
      const Vec3 slope = 1 / difference_step(i) * (*other - *residual);
      rows[0].push_back(slope.x);
      rows[1].push_back(slope.y);
      rows[2].push_back(slope.z);
    }
    const double weight = 1 / (1 + squared_length(*residual) / square(width));
    equations.add(rows[0], -residual->x, weight);
    equations.add(rows[1], -residual->y, weight);
    equations.add(rows[2], -residual->z, weight);
  }

  /// Shortens the whole step until no parameter moves too far, which keeps its direction.
  std::vector<double> stepped(std::vector<double> step) const {
    double excess = 1;
    for (std::size_t i = 0; i < step.size(); ++i) {
      if (!std::isfinite(step[i])) return values_;
      excess = std::max(excess, abs(step[i]) / scales_[i].longest_step);
    }
    for (std::size_t i = 0; i < step.size(); ++i)
      step[i] = std::clamp(values_[i] + step[i] / excess, scales_[i].min, scales_[i].max);
    return step;
  }

  const ResidualFunction& function_;
  std::span<const ParameterScale> scales_;
  std::vector<double> values_;
  std::vector<Residual> residuals_;
  double damping_ = 1e-7;
};

}  // namespace

double trimmed_error(std::span<const Residual> residuals) {
  std::vector<double> lengths = sorted_lengths(residuals);
  lengths.resize(lengths.size() - lengths.size() / 10);
  return std::accumulate(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(lengths.size());
}

std::vector<double> minimize_residuals(const ResidualFunction& function, std::vector<double> start,
                                       std::span<const ParameterScale> scales, const ErrorGoals& goals) {
  if (start.empty()) return start;
  LevenbergMarquardt method(function, std::move(start), scales);
  for (int iteration = 0; iteration < kMaxIterations && method.error() > goals.good_enough; ++iteration) {
    const double before = method.error();
    if (!method.iterate()) break;
    if (iteration > 0 && method.error() > std::max(0.8 * before, 2 * goals.useful)) break;
  }
  return method.values();
}

LinearFit fit_linear(std::span<const std::vector<double>> columns, const std::vector<double>& values) {
  const auto row_at = [&](std::size_t k) {
    std::vector<double> row(columns.size());
    std::ranges::transform(columns, row.begin(),
                           [&](const std::vector<double>& column) { return column[k]; });
    return row;
  };
  NormalEquations equations(columns.size());
  for (std::size_t k = 0; k < values.size(); ++k) equations.add(row_at(k), values[k], 1);
  const std::vector<double> coefficients = equations.solve(1e-12);
  double sum = 0;
  for (std::size_t k = 0; k < values.size(); ++k)
    sum +=
        square(std::inner_product(coefficients.begin(), coefficients.end(), row_at(k).begin(), -values[k]));
  return {coefficients, sqrt(sum / static_cast<double>(values.size()))};
}

}  // namespace geodesic::internal
