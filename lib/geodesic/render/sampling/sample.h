// What the sources of grey pictures and measurements share. A source has a type `Value`, whose values can be
// added and scaled, a member `at(points)` that gives a SampleOf<Value> for each point of the image plane, and
// a member `refinement()`.
#pragma once

#include <cstddef>

namespace geodesic::internal {

/// The result of one ray.
template <class Value>
struct SampleOf {
  Value value;  ///< The light, which is NaN if the ray failed.
  /// A code for the ray's route. If two rays have different codes, an edge or a ring lies between them.
  double topology;
};

/// The brightness by which samples are compared.
inline double brightness_of(double value) { return value; }

/// How closely adaptive sampling follows a source.
struct Refinement {
  std::size_t lines_per_pixel = 8;
  /// The error that one part of a line may have, as a share of the line's mean.
  double tolerance = 1.0 / 128;
  double ring_brightness = 0;      ///< That of a ring which may hide between two samples.
  double shortest_part = 0x1p-32;  ///< Of a line.
  double faint = 0;  ///< Fainter light is allowed the same absolute error as light of this brightness.
};

}  // namespace geodesic::internal
