// Predicts what a candidate's pixels hold if it was made with given values of the parameters.
#pragma once

#include "geodesic/verify/fit/observations.h"
#include "geodesic/verify/fit/parameters.h"

namespace geodesic::internal {

/// A way in which the candidate may be the mirror image of the scene.
enum class Reflection { none, azimuth_reversed, mirrored };

/// A crossing of the equatorial plane. Its radius is in M.
struct PlaneCrossing {
  double inverse_radius;
  double azimuth;
};

/// All that a pixel's ray passes if no disk stops it.
struct PredictedRay {
  static constexpr int kOrders = 4;

  std::array<std::optional<PlaneCrossing>, kOrders> crossings = {};
  std::optional<Vec3> sky = {};
  double energy = 1, angular_momentum = 0;
};

class Predictor {
 public:
  Predictor(const World& world, Size size, Reflection reflection, Isa isa)
      : parameters_(world, size), size_(size), reflection_(reflection), isa_(isa) {}

  const WorldParameters& parameters() const { return parameters_; }
  Reflection reflection() const { return reflection_; }

  /// Traces each pixel on the calling thread. The rays meet nothing if the values are impossible.
  std::vector<PredictedRay> predict(const Parameters& values, std::span<const Observation> pixels) const;

  /// Returns how far each prediction is from its observation, in pixels of the picture.
  std::vector<Residual> residuals(const Parameters& values, std::span<const Observation> observations) const;

  /// Returns the mean angle, in degrees, by which the predictions must turn about the spin axis to meet the
  /// observations.
  double azimuth_offset(const Parameters& values, std::span<const Observation> observations) const;

 private:
  std::vector<Point> points_of(const World& world, const Parameters& values,
                               std::span<const Observation> pixels) const;

  WorldParameters parameters_;
  Size size_;
  Reflection reflection_;
  Isa isa_;
};

}  // namespace geodesic::internal
