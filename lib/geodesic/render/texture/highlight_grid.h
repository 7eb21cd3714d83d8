// Finds the highlights near a direction, through a grid over the x and y components of their own directions.
#pragma once

#include "geodesic/render/texture/highlights.h"

namespace geodesic::internal {

class HighlightGrid {
 public:
  explicit HighlightGrid(std::vector<Highlight> highlights);

  bool empty() const { return highlights_.empty(); }
  /// Returns those whose centres are within `distance` of the unit vector, in a fixed order.
  std::vector<const Highlight*> near(Vec3 direction, double distance) const;

 private:
  std::vector<Highlight> highlights_;  ///< They are sorted by cell, and the cells run row by row.
  std::vector<std::uint32_t> starts_;  ///< Entry n is the number of highlights before cell n.
};

}  // namespace geodesic::internal
