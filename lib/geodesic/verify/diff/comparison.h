// Compares a candidate image with a reference, pixel by pixel. The result holds error statistics for each
// channel and region, a verdict, and the likely causes of a failure. See docs/diff.md.
#pragma once

#include "geodesic/verify/diff/image_pair.h"
#include "geodesic/verify/diff/tolerance.h"

namespace geodesic::internal {

/// The error statistics of one channel over a set of pixels. The maxima and the sum exclude non-finite
/// values.
struct ChannelErrors {
  std::uint64_t differing = 0;
  std::uint64_t failing = 0;
  /// This counts values that are NaN or infinite in one image and different in the other.
  std::uint64_t non_finite = 0;
  double max_abs = 0, max_rel = 0, max_ulps = 0;
  double sum_abs = 0;
  /// This is the pixel with the largest error among those that fail, or among all if none does.
  int worst_column = -1, worst_row = -1;
  double worst_error = 0;
  /// This counts values that exceed the thresholds but are within the edge tolerance.
  std::uint64_t forgiven = 0;

  void add(const ChannelErrors& other);
};

/// The error statistics of the whole image or of one region.
struct ErrorStatistics {
  std::string name;
  std::uint64_t pixels = 0;
  std::uint64_t failing = 0;
  std::uint64_t forgiven = 0;  ///< This counts pixels that pass only within the edge tolerance.
  std::vector<ChannelErrors> channels = {};
  double flip_sum = 0, flip_max = 0;
  bool passed = true;

  void add(const ErrorStatistics& other);
  double mean(double sum) const { return pixels == 0 ? 0 : sum / static_cast<double>(pixels); }
  double failing_share() const { return mean(static_cast<double>(failing)); }
};

/// A common mistake that would explain why a comparison failed.
struct Cause {
  std::string type;  ///< This is a fixed identifier, for scripts to read.
  std::string text;
};

/// What `--fit` has found.
struct FittedKeys {
  std::vector<std::string> set;  ///< These are arguments of `--set`.
  bool passed = false;           ///< This is the verdict with those keys set.
};

/// Something that the user can do next.
struct NextStep {
  std::string purpose;
  std::string command;  ///< A shell runs it as it stands, in the folder where the comparison was run.
};

/// The result of a comparison, without the pixels. `reference` and `candidate` are the names of the two
/// images.
struct Comparison {
  std::string reference, candidate;
  Size size, candidate_size;
  Tolerance tolerance;
  std::vector<std::string> channels = {};  ///< The list is empty if the sizes differ.
  ErrorStatistics whole = {};
  std::vector<ErrorStatistics> regions = {};  ///< Regions without pixels are left out.
  std::vector<std::string> mismatches = {}, notes = {};
  std::vector<Cause> causes = {};
  bool passed = false;
  std::vector<std::string> untested =
      {};  ///< These say what a pass does not show. Reports list them as notes.
  std::optional<Grade> grade = {};
  std::optional<FittedKeys> fit = {};
  std::vector<std::string> overrides = {};  ///< These are the changes that `--set` made to the scene.
  std::vector<NextStep> next_steps = {};

  std::vector<std::string> all_notes() const;
  /// Returns "same", "within tolerance" or "different".
  std::string_view verdict() const;
};

/// The result of a comparison, together with the images and the per-pixel results.
struct Diff {
  ImagePair pair;
  Comparison result;
  /// For each channel, this holds 1 for each pixel in which that channel fails, and 0 for the others.
  std::vector<std::vector<std::uint8_t>> failing = {};
  /// This holds each pixel's FLIP error, if the tolerance limits it.
  std::optional<Channel> flip = {};
};

/// Measures the errors, checks them against the tolerance, and looks for causes if the check fails. It throws
/// if the tolerance asks for FLIP but the images have neither colours nor flux, or for a grade but
/// the pair has none.
Diff compare_pair(ImagePair pair, const Tolerance& tolerance);

}  // namespace geodesic::internal
