// Measures the difference between two pixel values, and defines how much difference a comparison accepts.
#pragma once

#include "geodesic/base/core/fields.h"
#include "geodesic/verify/diff/channels.h"

namespace geodesic::internal {

/// The difference between a candidate's value and the reference's, measured in three ways.
struct Difference {
  double absolute = 0;  ///< This is infinite if the values differ and either is NaN or infinite.
  double relative = 0;  ///< This is absolute/|reference|. For angles and directions it equals `absolute`.
  double ulps = 0;      ///< This is the distance in units in the last place of float32.
};

/// Measures the difference between two values. Angles are compared modulo 2π, −0 equals 0, and NaN equals
/// NaN.
Difference difference_of(Quantity quantity, float reference, float candidate);

/// The thresholds of a comparison. The defaults require the images to be identical.
struct Tolerance {
  std::string preset = "exact";
  double max_ulps = 0;
  double max_abs = 0;
  double max_rel = 0;
  /// This fraction of the pixels may fail, both in the whole image and in each region.
  double max_failing = 0;
  std::optional<double> max_flip = {};
  /// This is how far a ray may be from its pixel's centre, as a fraction of the pixel's distance from the
  /// black hole. A value of 0 turns the edge tolerance off.
  double ray_error = 0;
  /// If this is set, the picture is judged by its grade: 99% of its hits must be nearer than this, in pixels,
  /// to where the scene shows them. No other threshold applies then.
  std::optional<double> max_displacement = {};

  /// Returns whether the difference is within max_ulps, or is within max_abs or max_rel after
  /// `edge_tolerance` is subtracted from it.
  bool accepts(const Difference& difference, double edge_tolerance = 0) const;
  bool is_exact() const {
    return max_ulps == 0 && max_abs == 0 && max_rel == 0 && max_failing == 0 && !max_flip &&
           !max_displacement;
  }
  /// Returns whether max_flip is the only per-pixel threshold. In that case, FLIP alone judges the colours.
  bool uses_only_flip() const { return max_flip && max_ulps == 0 && max_abs == 0 && max_rel == 0; }
};

/// A tolerance as the user specifies it: a preset, and optional thresholds that override the preset's.
struct ToleranceSettings {
  std::string preset = "exact";
  std::optional<double> max_ulps = {}, max_abs = {}, max_rel = {}, max_failing = {}, max_flip = {};

  FieldTable fields();

  /// Combines the preset with the overrides, and throws if a setting is invalid. The preset's max_failing
  /// applies only if the comparison has regions.
  Tolerance resolve(bool has_regions) const;
};

}  // namespace geodesic::internal
