#include "geodesic/render/styles/plate/exclusion.h"

#include <algorithm>
#include <atomic>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/elementary.h"
#include "geodesic/render/styles/plate/point_grid.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kCandidatesInChunk = 4096;

/// Points in a grid, with the index that each had before it was sorted.
struct IndexedGrid {
  IndexedGrid(std::span<const Point> points, Point size, double cell)
      : grid(size.x, size.y, cell), sources(points.size()) {
    grid.assign(points, sources);
  }

  /// Calls `visit` with ranges of indices into the sorted points, which hold all that are within `reach`.
  template <class Visit>
  void visit_near(Point place, double reach, const Visit& visit) const {
    grid.visit_near(place, reach, [&](std::span<const Point> row) {
      const auto first = static_cast<std::size_t>(row.data() - grid.sorted().data());
      visit(first, first + row.size());
    });
  }

  PointGrid grid;
  std::vector<std::uint32_t> sources;
};

/// A margin depends only on those of earlier candidates nearby, and such chains are short. So margins are
/// found on demand, in the order of the grid, which suits the cache. Two threads may find the same one, with
/// the same result.
class MarginFinder {
 public:
  MarginFinder(std::span<const Candidate> candidates, const IndexedGrid& places)
      : places_(places), sorted_(candidates.size()), known_(candidates.size()) {
    parallel_chunks(sorted_.size(), kCandidatesInChunk, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        sorted_[i] = candidates[places.sources[i]];
        known_[i].store(NAN, std::memory_order_relaxed);
      }
    });
  }

  // A candidate is safe from an earlier one that is far enough away, or that is itself rejected. With "and"
  // as the minimum and "or" as the maximum, the same rule gives the margin.
  float margin_of(std::size_t index) {  // NOLINT(misc-no-recursion): each step goes to an earlier neighbour
    if (const float known = known_[index].load(std::memory_order_relaxed); !std::isnan(known)) return known;
    const Candidate& candidate = sorted_[index];
    std::array<std::uint32_t, kMostNeighbours + 1> neighbours;
    double margin = std::min(candidate.margin, kFullMargin);
    for (std::size_t i = candidate.distance > 0 ? find_earlier_neighbours(index, neighbours) : 0;
         i-- > 0 && margin > -kFullMargin;) {
      const double gap =
          (length(sorted_[neighbours[i]].place - candidate.place) - candidate.distance) / candidate.spacing;
      if (gap < margin) margin = std::min(margin, std::max<double>(gap, -margin_of(neighbours[i])));
    }
    const auto result = static_cast<float>(std::max(margin, -kFullMargin));
    known_[index].store(result, std::memory_order_relaxed);
    return result;
  }

 private:
  /// A candidate has about four earlier neighbours. One with more than this lies beside a far denser part,
  /// and enough of these reject it.
  static constexpr std::size_t kMostNeighbours = 63;

  /// Lists the earlier candidates that are within reach, without a branch, which would be unpredictable.
  /// Returns their number.
  std::size_t find_earlier_neighbours(std::size_t index, std::span<std::uint32_t> neighbours) const {
    const std::span<const Point> points = places_.grid.sorted();
    const double reach = sorted_[index].distance + kFullMargin * sorted_[index].spacing;
    std::size_t count = 0;
    places_.visit_near(points[index], reach, [&](std::size_t begin, std::size_t end) {
      for (std::size_t other = begin; other < end; ++other) {
        neighbours[count] = static_cast<std::uint32_t>(other);
        const auto is_near =
            static_cast<std::size_t>(squared_length(points[other] - points[index]) < reach * reach);
        const auto is_earlier = static_cast<std::size_t>(places_.sources[other] < places_.sources[index]);
        count = std::min(count + (is_near & is_earlier), kMostNeighbours);
      }
    });
    return count;
  }

  const IndexedGrid& places_;
  std::vector<Candidate> sorted_;
  std::vector<std::atomic<float>> known_;
};

/// The kernel is (1 − d²/reach²)², whose integral over the plane is π·reach²/3.
double ink_around(Point place, double spacing, const IndexedGrid& dots, std::span<const float> margins) {
  constexpr double kReach = 1.7;
  const double inverse_area = 1 / square(kReach * spacing);
  double sum = 0;
  dots.visit_near(place, kReach * spacing, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const double closeness = 1 - squared_length(dots.grid.sorted()[i] - place) * inverse_area;
      sum += square((closeness + std::abs(closeness)) / 2) * margins[dots.sources[i]];
    }
  });
  return sum / (kFullMargin * kPi * square(kReach) / 3);
}

}  // namespace

// For a small surplus, counting the pairs that are too close gives this form with the factor √(2/π) = 0.798.
// The factor here is fitted to simulations with surpluses from 1.2 to 6, whose counts it gives within 1%.
double exclusion_distance(double surplus) { return surplus > 1 ? 0.784 * std::sqrt(1 - 1 / surplus) : 0; }

std::vector<ExclusionResult> exclude_crowded(std::span<const Candidate> candidates, const Frame& frame,
                                             double border, double least_spacing) {
  const Point size = frame.extent + 2 * Point{border, border};
  std::vector<Point> points(candidates.size());
  std::ranges::transform(candidates, points.begin(),
                         [&](const Candidate& one) { return one.place - frame.center + 0.5 * size; });
  const IndexedGrid all(points, size, 1.5 * least_spacing);
  MarginFinder finder(candidates, all);
  parallel_chunks(points.size(), kCandidatesInChunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) finder.margin_of(i);
  });
  std::vector<Point> accepted;
  std::vector<float> margins;
  std::vector<std::uint32_t> sources;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (finder.margin_of(i) <= 0) continue;
    accepted.push_back(all.grid.sorted()[i]);
    margins.push_back(finder.margin_of(i));
    sources.push_back(all.sources[i]);
  }
  const IndexedGrid dots(accepted, size, 2.5 * least_spacing);
  std::vector<ExclusionResult> results(candidates.size());
  parallel_chunks(accepted.size(), kCandidatesInChunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      results[sources[i]] = {margins[i], static_cast<float>(ink_around(
                                             accepted[i], candidates[sources[i]].spacing, dots, margins))};
  });
  return results;
}

}  // namespace geodesic::internal
