#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <vector>

#include "geodesic/base/math/cuboid.h"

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

  /// Does the same for the points in a box, which may be long and thin.
  template <class Visit>
  bool for_each_in(const Cuboid& box, const Visit& visit) const {
    if (entries_.empty()) return true;
    const BoxTest test(box, extent_);
    const Subtree root = {1, 0, entries_.size()};
    // The search descends two levels at a time, and must land on the level that is scanned.
    if (scanned_level_ % 2 == 0) return search(root, scanned_level_, test, visit);
    return search(root.first_half(), scanned_level_ - 1, test, visit) &&
           search(root.second_half(), scanned_level_ - 1, test, visit);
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
    /// Returns one half without a branch, which would be unpredictable.
    Subtree half(std::size_t is_second) const {
      const std::size_t middle = first_half().end;
      return {2 * node + is_second, begin + is_second * (middle - begin),
              middle + is_second * (end - middle)};
    }
  };

  static constexpr std::size_t kLeafSize = 12;
  /// The search for a box tests the points of a subtree of at most this size all at once.
  static constexpr std::size_t kScanSize = 16;

  Vec3 point_at(std::size_t entry) const {
    const auto& [x, y, z] = entries_[entry].point;
    return {x, y, z};
  }

  Bounds bounds_of(const Subtree& tree) const;
  void build(const Subtree& tree);

  template <class Visit>
  bool search(Subtree tree, const Coordinates& center, double radius, const Visit& visit) const {
    while (!tree.is_leaf()) {
      const double offset = center[splits_[tree.node].axis] - splits_[tree.node].at;
      if (std::abs(offset) <= radius && !search(tree.first_half(), center, radius, visit)) return false;
      tree = tree.half(static_cast<std::size_t>(offset >= -radius));
    }
    for (std::size_t i = tree.begin; i < tree.end; ++i) {
      const auto& [x, y, z] = entries_[i].point;
      if (squared_length(Vec3{x - center[0], y - center[1], z - center[2]}) <= square(radius) &&
          !visit(entries_[i].index, Vec3{x, y, z}))
        return false;
    }
    return true;
  }

  /// `levels` is the even number of levels from `tree` down to the one that is scanned.
  template <class Visit>
  bool search(const Subtree& tree, int levels, const BoxTest& box, const Visit& visit) const {
    if (levels == 0) return scan(tree, box, visit);
    for (unsigned met = box.may_meet(grandchildren_[tree.node]); met != 0; met &= met - 1) {
      const auto quarter = static_cast<std::size_t>(std::countr_zero(met));
      if (!search(tree.half(quarter / 2).half(quarter % 2), levels - 2, box, visit)) return false;
    }
    return true;
  }

  template <class Visit>
  bool scan(const Subtree& tree, const BoxTest& box, const Visit& visit) const {
    const unsigned in_subtree = (1U << (tree.end - tree.begin)) - 1;
    for (unsigned near = box.may_hold<kScanSize>(rounded_, tree.begin) & in_subtree; near != 0;
         near &= near - 1) {
      const std::size_t i = tree.begin + static_cast<std::size_t>(std::countr_zero(near));
      if (box.holds(point_at(i)) && !visit(entries_[i].index, point_at(i))) return false;
    }
    return true;
  }

  std::vector<Entry> entries_;
  std::vector<Split> splits_;
  /// Element i has the bounds of the nodes 4i to 4i + 3.
  std::vector<FourBounds> grandchildren_;
  FloatPoints rounded_;  ///< These are the entries' points, with kScanSize more as padding.
  int scanned_level_ = 0;
  double extent_ = 0;  ///< No point is farther from the origin than this.
};

}  // namespace geodesic::internal
