// A grade says how far, in pixels, a candidate's picture of the disk is from the scene's. See docs/diff.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace geodesic::internal {

/// A hit is in place if its displacement is under this many pixels.
inline constexpr double kInPlacePixels = 0.5;

/// The pixels that show one image order.
struct OrderCoverage {
  /// An image that covers fewer of the scene's pixels may slip between the pixels of a good shader.
  static constexpr std::size_t kFewestReliable = 8;

  std::size_t expected = 0;  ///< These show it in the scene.
  std::size_t found = 0;     ///< These show it in the candidate.
  std::size_t in_place = 0;  ///< These are the ones of `found` whose hits are in place.

  bool is_in_place() const;
};

struct Grade {
  /// These describe the displacements of the candidate's hits, and are NaN if it has none.
  double median_px, p99_px;
  std::vector<OrderCoverage> orders;
  /// The number of pixels well inside the scene's direct or secondary image that lack it in the candidate.
  std::size_t lost = 0;

  /// Returns −1 if no order is in place.
  int highest_order() const;
  /// Returns why a real-time shader with this grade is not good enough, or nothing if it is.
  std::vector<std::string> shortfalls(double max_displacement) const;
};

/// A grade, with 1 for each pixel whose hit is out of place or lost, and 0 for the others.
struct GradedPixels {
  Grade grade;
  std::vector<std::uint8_t> misplaced;
};

}  // namespace geodesic::internal
