// Checks the functions that work on whole arrays against the C library.
#include "geodesic/base/math/array_functions.h"
#include "geodesic/base/math/chebyshev_patch.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// Returns the largest error of `apply` on an odd number of random points, relative to at least 1.
double largest_array_error(const std::function<void(ValueArray&, ValueArray&, std::size_t)>& apply,
                           double (*expected)(double, double), double half_width) {
  const std::vector<Point> points = scattered_points(kValueArraySize - 5, half_width);
  ValueArray x;
  ValueArray y;
  for (std::size_t i = 0; i < points.size(); ++i) std::tie(x[i], y[i]) = std::pair(points[i].x, points[i].y);
  apply(x, y, points.size());
  double largest = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double right = expected(points[i].x, points[i].y);
    const double error = std::abs(x[i] - right) / std::max(std::abs(right), 1.0);
    if (!(error <= largest)) largest = error;
  }
  return largest;
}

TEST(ArrayFunctions, AgreeWithTheCLibrary) {
  const ArrayFunctions& functions = ArrayFunctions::of(choose_isa("best"));
  const auto exponentials = [&](ValueArray& x, ValueArray&, std::size_t count) { functions.exp(x, count); };
  const auto logarithms = [&](ValueArray& x, ValueArray&, std::size_t count) {
    for (double& value : x) value = std::abs(value);
    functions.log(x, count);
  };
  const auto cosines = [&](ValueArray& x, ValueArray& y, std::size_t count) {
    functions.sincos(x, y, count);
    x = y;
  };
  EXPECT_LT(largest_array_error(
                exponentials, [](double x, double) { return std::exp(x); }, 600),
            1e-15);
  EXPECT_LT(largest_array_error(
                logarithms, [](double x, double) { return std::log(std::abs(x)); }, 50),
            1e-15);
  EXPECT_LT(largest_array_error(
                functions.atan2, [](double y, double x) { return std::atan2(y, x); }, 1),
            1e-15);
  EXPECT_LT(largest_array_error(
                functions.sincos, [](double x, double) { return std::sin(x); }, 1e3),
            1e-15);
  EXPECT_LT(largest_array_error(
                cosines, [](double x, double) { return std::cos(x); }, 1e3),
            1e-15);
}

/// The estimated and the measured error of a fit.
struct FitErrors {
  double estimated, measured;
};

FitErrors errors_of_fit(const std::function<double(Point)>& function) {
  ChebyshevPatch::Samples samples;
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = function(ChebyshevPatch::grid_point(i));
  ChebyshevPatch patch = {};
  FitErrors errors = {patch.fit(2, samples), 0};
  ChebyshevPatch::Batch batch;
  for (const Point point : scattered_points(ChebyshevPatch::Batch::kCapacity - 1, 1)) {
    batch.x[batch.count] = point.x;
    batch.y[batch.count++] = point.y;
  }
  patch.evaluate(batch, choose_isa("best"));
  for (std::size_t i = 0; i < batch.count; ++i)
    errors.measured =
        std::max(errors.measured, std::abs(batch.values[2][i] - function({batch.x[i], batch.y[i]})));
  return errors;
}

TEST(ChebyshevPatch, ReproducesAPolynomial) {
  EXPECT_LT(errors_of_fit([](Point p) { return 3 + std::pow(p.x, 4) * std::pow(p.y, 3) - p.y; }).measured,
            1e-14);
}

TEST(ChebyshevPatch, ItsEstimateBoundsTheErrorNearAPole) {
  for (const double distance : {1.5, 2.0, 4.0, 8.0}) {
    const FitErrors errors =
        errors_of_fit([&](Point p) { return 1 / std::hypot(p.x - distance, p.y + 0.3); });
    EXPECT_LT(errors.measured, errors.estimated) << distance;
    EXPECT_GT(errors.measured, errors.estimated / 100) << distance;
  }
}

TEST(ChebyshevPatch, DifferentiatesItsSamples) {
  ChebyshevPatch::Samples samples;
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = std::sin(ChebyshevPatch::grid_point(i).x) * ChebyshevPatch::grid_point(i).y;
  const auto [along_x, along_y] = ChebyshevPatch::derivatives_of(samples);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto [x, y] = ChebyshevPatch::grid_point(i);
    EXPECT_NEAR(along_x[i], std::cos(x) * y, 1e-5);
    EXPECT_NEAR(along_y[i], std::sin(x), 1e-12);
  }
}

}  // namespace
}  // namespace geodesic::internal
