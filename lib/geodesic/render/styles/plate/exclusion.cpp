#include "geodesic/render/styles/plate/exclusion.h"

#include <algorithm>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {
namespace {

int cell_of(double coordinate, int count) { return std::clamp(static_cast<int>(coordinate), 0, count - 1); }

}  // namespace

// For a small surplus, counting the pairs that are too close gives this form with the factor √(2/π) = 0.798.
// The factor here is fitted to simulations with surpluses from 1.2 to 6, whose counts it gives within 1%.
double exclusion_distance(double surplus) { return surplus > 1 ? 0.784 * std::sqrt(1 - 1 / surplus) : 0; }

Exclusion::Exclusion(const Frame& frame, double border, double least_spacing)
    : corner_(frame.center - 0.5 * frame.extent - Point{border, border}),
      cells_per_unit_(1 / (2.5 * least_spacing)),
      columns_(static_cast<int>((frame.extent.x + 2 * border) * cells_per_unit_) + 1),
      rows_(static_cast<int>((frame.extent.y + 2 * border) * cells_per_unit_) + 1),
      last_in_cell_(index_of(0, rows_), kNone) {}

std::size_t Exclusion::index_of(int column, int row) const {
  return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
         static_cast<std::size_t>(column);
}

double Exclusion::add(const Candidate& candidate) {
  const double margin =
      candidate.distance > 0 ? margin_of(candidate) : std::min(candidate.margin, kFullMargin);
  if (margin <= -kFullMargin) return margin;
  const Point at = cells_per_unit_ * (candidate.place - corner_);
  std::uint32_t& last = last_in_cell_[index_of(cell_of(at.x, columns_), cell_of(at.y, rows_))];
  obstacles_.push_back(
      {candidate.place, static_cast<float>(candidate.distance), static_cast<float>(margin), last});
  last = static_cast<std::uint32_t>(obstacles_.size() - 1);
  return margin;
}

template <class Visit>
void Exclusion::visit_near(Point place, double reach, const Visit& visit) const {
  const Point low = cells_per_unit_ * (place - corner_ - Point{reach, reach});
  const Point high = cells_per_unit_ * (place - corner_ + Point{reach, reach});
  for (int row = cell_of(low.y, rows_), last_row = cell_of(high.y, rows_); row <= last_row; ++row) {
    for (int column = cell_of(low.x, columns_), last = cell_of(high.x, columns_); column <= last; ++column) {
      for (std::uint32_t i = last_in_cell_[index_of(column, row)]; i != kNone; i = obstacles_[i].previous) {
        if (!visit(obstacles_[i])) return;
      }
    }
  }
}

// A candidate is safe from an obstacle that is far enough away, or that is itself rejected. With "and" as the
// minimum and "or" as the maximum, the same rule gives the margin.
double Exclusion::margin_of(const Candidate& candidate) const {
  const double reach = candidate.distance + kFullMargin * candidate.spacing;
  double margin = std::min(candidate.margin, kFullMargin);
  visit_near(candidate.place, reach, [&](const Obstacle& other) {
    const double squared = squared_length(other.place - candidate.place);
    if (squared >= reach * reach) return true;
    const double gap = std::sqrt(squared) - std::min<double>(candidate.distance, other.distance);
    margin = std::min(margin, std::max<double>(gap / candidate.spacing, -other.margin));
    return margin > -kFullMargin;
  });
  return margin;
}

// The kernel is (1 − d²/reach²)², whose integral over the plane is π·reach²/3.
double Exclusion::ink_around(const Candidate& candidate) const {
  constexpr double kReach = 1.7;
  const double inverse_area = 1 / square(kReach * candidate.spacing);
  double sum = 0;
  visit_near(candidate.place, kReach * candidate.spacing, [&](const Obstacle& other) {
    const double closeness = std::max(1 - squared_length(other.place - candidate.place) * inverse_area, 0.0);
    sum += square(closeness) * std::max(other.margin, 0.0F);
    return true;
  });
  return sum / (kFullMargin * kPi * square(kReach) / 3);
}

}  // namespace geodesic::internal
