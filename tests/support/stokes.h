// Test helpers for polarised light.
#pragma once

#include "support/films.h"

namespace geodesic::internal {

/// The maps of I, Q, U and V at one frequency, in Jy per pixel.
using StokesMaps = std::array<std::vector<double>, 4>;

inline Measurement measurement_of(const SceneSettings& scene) {
  return render_scene(scene, fastest_run()).measurement.value();
}

/// The scene must set image.stokes.
inline StokesMaps stokes_maps(const Measurement& measurement, std::size_t frequency = 0) {
  const auto map = [&](std::size_t k) {
    return 4 * frequency + k == 0 ? measurement.brightness
                                  : measurement.further_maps.at(4 * frequency + k - 1).values;
  };
  return {map(0), map(1), map(2), map(3)};
}

inline StokesMaps stokes_maps(const SceneSettings& scene) { return stokes_maps(measurement_of(scene)); }

/// Returns the sum of the absolute differences over the sum of the absolute expected values.
inline double map_error(const std::vector<double>& found, const std::vector<double>& expected) {
  double difference = 0;
  double sum = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    difference += std::abs(found.at(i) - expected[i]);
    sum += std::abs(expected[i]);
  }
  return difference / sum;
}

inline void expect_same_maps(const StokesMaps& found, const StokesMaps& expected, double tolerance) {
  for (std::size_t k = 0; k < 4; ++k) EXPECT_LE(map_error(found[k], expected[k]), tolerance) << "IQUV"[k];
}

/// Returns a shipped scene at a small size, with one ray for each pixel.
inline SceneSettings small_scene(const std::string& name, std::vector<std::string> assignments = {},
                                 int side = 12) {
  assignments.insert(assignments.begin(),
                     {set("image.width", side), set("image.height", side), "image.samples=1"});
  return shipped(name, assignments);
}

/// Returns a plasma that is the same in every cell, at rest, and 1 cm deep in each.
inline PlasmaCells uniform_plasma(double density, double temperature, double field, double cos_angle) {
  PlasmaCells plasma = {};
  plasma.density.fill(density);
  plasma.temperature.fill(temperature);
  plasma.field.fill(field);
  plasma.cos_angle.fill(cos_angle);
  for (NodeValues* values : {&plasma.energy, &plasma.q, &plasma.length, &plasma.edge}) values->fill(1);
  return plasma;
}

}  // namespace geodesic::internal
