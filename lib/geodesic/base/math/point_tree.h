#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// A k-d tree, for finding the 3D points that lie near a given position. The order in which it visits points
/// depends only on the points, and not on the thread count or the standard library.
class PointTree {
 public:
  PointTree() = default;
  explicit PointTree(const std::vector<Vec3>& points);

  /// Calls `visit(index, point)` for each point within `radius` of `center`, where `index` is the point's
  /// position in the constructor's list. If `visit` returns false, the search stops and this returns false.
  template <class Visit>
  bool for_each_within(Vec3 center, double radius, const Visit& visit) const {
    assert(!(radius < 0));
    return search({1, 0, entries_.size()}, {center.x, center.y, center.z}, radius, visit);
  }

 private:
  using Coordinates = std::array<double, 3>;

  struct Entry {
    Coordinates point;
    std::size_t index;
  };

  /// A node divides its entries in the middle. Those before have a coordinate of at most `at`, and the others
  /// of at least `at`. The children of node i are 2i and 2i + 1, and the root is node 1.
  struct Split {
    double at;
    std::size_t axis;
  };

  struct Subtree {
    std::size_t node, begin, end;

    bool is_leaf() const { return end - begin <= kLeafSize; }
    Subtree first_half() const { return {2 * node, begin, begin + (end - begin) / 2}; }
    Subtree second_half() const { return {2 * node + 1, begin + (end - begin) / 2, end}; }
  };

  static constexpr std::size_t kLeafSize = 12;

  std::size_t widest_axis(const Subtree& tree) const;
  void build(const Subtree& tree);

  template <class Visit>
  bool search(Subtree tree, const Coordinates& center, double radius, const Visit& visit) const {
    while (!tree.is_leaf()) {
      const double offset = center[splits_[tree.node].axis] - splits_[tree.node].at;
      if (std::abs(offset) <= radius && !search(tree.first_half(), center, radius, visit)) return false;
      // The half is chosen without a branch, which would be unpredictable.
      const auto is_second = static_cast<std::size_t>(offset >= -radius);
      const std::size_t middle = tree.first_half().end;
      tree = {2 * tree.node + is_second, tree.begin + is_second * (middle - tree.begin),
              middle + is_second * (tree.end - middle)};
    }
    for (std::size_t i = tree.begin; i < tree.end; ++i) {
      const auto& [x, y, z] = entries_[i].point;
      if (squared_length(Vec3{x - center[0], y - center[1], z - center[2]}) <= square(radius) &&
          !visit(entries_[i].index, Vec3{x, y, z}))
        return false;
    }
    return true;
  }

  std::vector<Entry> entries_;
  std::vector<Split> splits_;
};

}  // namespace geodesic::internal
