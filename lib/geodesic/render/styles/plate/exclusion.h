// Thins out random points so that those which remain keep their distance.
#pragma once

#include <cstdint>
#include <vector>

#include "geodesic/render/camera/frame.h"

namespace geodesic::internal {

/// A place that may get a dot. Lengths are in units of the image plane.
struct Candidate {
  Point place;
  double spacing;   ///< The inverse square root of the density of dots that is wanted here.
  double distance;  ///< Dots here keep this far apart.
  double margin;    ///< An upper limit on its margin, from reasons other than its neighbours.
};

/// Margins are clamped to this many spacings. A dot has its full size from there on.
inline constexpr double kFullMargin = 0.025;

/// Returns the distance between dots, in spacings, that leaves one dot for every `surplus` random candidates.
double exclusion_distance(double surplus);

/// Takes candidates one by one, and accepts each unless an accepted one is too near. This is dart throwing
/// (Cook 1986).
class Exclusion {
 public:
  /// The candidates lie within `border` of the frame, and none has a smaller spacing than `least_spacing`.
  Exclusion(const Frame& frame, double border, double least_spacing);

  /// Returns the candidate's margin in spacings, which is positive if it is accepted. It says how far
  /// candidates would have to move to change that, so it varies continuously as they move.
  double add(const Candidate& candidate);

  /// Returns the ink of the accepted dots around a candidate, as a fraction of what is wanted there. A dot's
  /// ink is in proportion to its margin.
  double ink_around(const Candidate& candidate) const;

 private:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  /// A candidate that can keep others away.
  struct Obstacle {
    Point place;
    float distance, margin;
    std::uint32_t previous;  ///< The one before it in its cell of the grid.
  };

  /// Calls `visit` with each obstacle within `reach`, and some farther ones, until it returns false.
  template <class Visit>
  void visit_near(Point place, double reach, const Visit& visit) const;
  double margin_of(const Candidate& candidate) const;
  std::size_t index_of(int column, int row) const;

  Point corner_;
  double cells_per_unit_;
  int columns_, rows_;
  std::vector<std::uint32_t> last_in_cell_;
  std::vector<Obstacle> obstacles_;
};

}  // namespace geodesic::internal
