#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "geodesic/base/math/point.h"

namespace geodesic::internal {

/// A uniform grid for finding the points near a position. Points outside [0, width] × [0, height] go into the
/// bins at its border.
class PointGrid {
 public:
  PointGrid(double width, double height, double bin_size)
      : bins_per_unit_(1 / bin_size),
        columns_(static_cast<std::size_t>(width / bin_size) + 1),
        rows_(static_cast<std::size_t>(height / bin_size) + 1),
        starts_(columns_ * rows_ + 1) {
    assert(width >= 0 && height >= 0 && bin_size > 0);
  }

  /// If `sources` is given, it receives the index in `points` of each point of `sorted`.
  void assign(std::span<const Point> points, std::span<std::uint32_t> sources = {}) {
    std::ranges::fill(starts_, 0);
    for (const Point& point : points) ++starts_[bin_of(point)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(points.size());
    for (std::uint32_t source = 0; source < points.size(); ++source) {
      const std::uint32_t slot = --starts_[bin_of(points[source])];
      sorted_[slot] = points[source];
      if (!sources.empty()) sources[slot] = source;
    }
  }

  /// Returns the points bin by bin. The spans of `visit_near` are parts of this one.
  std::span<const Point> sorted() const { return sorted_; }

  /// Calls `visit` with spans that hold every point within `reach`, and some farther ones. The order depends
  /// only on the assigned points, so results are reproducible.
  template <class Visit>
  void visit_near(Point place, double reach, const Visit& visit) const {
    const std::size_t first_column = bin_along(place.x - reach, columns_);
    const std::size_t last_column = bin_along(place.x + reach, columns_);
    const std::size_t last_row = bin_along(place.y + reach, rows_);
    for (std::size_t row = bin_along(place.y - reach, rows_); row <= last_row; ++row) {
      const std::uint32_t begin = starts_[row * columns_ + first_column];
      visit(std::span(sorted_).subspan(begin, starts_[row * columns_ + last_column + 1] - begin));
    }
  }

 private:
  std::size_t bin_along(double coordinate, std::size_t bins) const {
    return std::min(static_cast<std::size_t>(std::max(static_cast<int>(coordinate * bins_per_unit_), 0)),
                    bins - 1);
  }
  std::size_t bin_of(Point p) const { return bin_along(p.y, rows_) * columns_ + bin_along(p.x, columns_); }

  double bins_per_unit_;
  std::size_t columns_, rows_;
  std::vector<std::uint32_t> starts_;
  std::vector<Point> sorted_;
};

}  // namespace geodesic::internal
