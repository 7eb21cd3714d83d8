#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

/// A box whose edges run along any three perpendicular axes.
struct Cuboid {
  Vec3 center;
  Axes axes;
  Vec3 half_size;  ///< Along `right`, `up` and `forward`. A search is fastest if the box is thinnest along
                   ///< `up`.
};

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
    return entries_.empty() || search({1, 0, entries_.size()}, BoxTest(box), visit);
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

  /// The smallest box along the coordinate axes that holds a node's points.
  struct Bounds {
    Vec3 center, half_size;
  };

  /// Tests points and bounds against one box.
  class BoxTest {
   public:
    explicit BoxTest(const Cuboid& box)
        : slabs_{slab_of(box.axes.up, box.center, box.half_size.y),
                 slab_of(box.axes.right, box.center, box.half_size.x),
                 slab_of(box.axes.forward, box.center, box.half_size.z)} {}

    bool holds(Vec3 point) const {
      return gap(slabs_[0], point) <= 0 && max(gap(slabs_[1], point), gap(slabs_[2], point)) <= 0;
    }

    /// Looks for a separating plane among the box's faces only, so it may be wrong in returning true.
    [[gnu::always_inline]] bool may_meet(const Bounds& bounds) const {
      const auto clearance = [&](const Slab& slab) {
        return gap(slab, bounds.center) - dot(slab.magnitudes, bounds.half_size);
      };
      return max(clearance(slabs_[0]), max(clearance(slabs_[1]), clearance(slabs_[2]))) <= 0;
    }

   private:
    /// The space between two opposite faces. `magnitudes` has the absolute values of the normal's components.
    struct Slab {
      Vec3 normal, magnitudes;
      double middle, half_width;
    };

    static Slab slab_of(Vec3 normal, Vec3 center, double half_width) {
      return {normal,
              {std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)},
              dot(normal, center),
              half_width};
    }
    static double gap(const Slab& slab, Vec3 point) {
      return std::abs(dot(slab.normal, point) - slab.middle) - slab.half_width;
    }

    std::array<Slab, 3> slabs_;
  };

  struct Subtree {
    std::size_t node, begin, end;

    bool is_leaf() const { return end - begin <= kLeafSize; }
    Subtree first_half() const { return {2 * node, begin, begin + (end - begin) / 2}; }
    Subtree second_half() const { return {2 * node + 1, begin + (end - begin) / 2, end}; }
  };

  static constexpr std::size_t kLeafSize = 12;

  Bounds bounds_of(const Subtree& tree) const;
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

  template <class Visit>
  bool search(Subtree tree, const BoxTest& box, const Visit& visit) const {
    for (; box.may_meet(bounds_[tree.node]); tree = tree.second_half()) {
      if (tree.is_leaf()) return search_leaf(tree, box, visit);
      if (!search(tree.first_half(), box, visit)) return false;
    }
    return true;
  }

  template <class Visit>
  bool search_leaf(const Subtree& leaf, const BoxTest& box, const Visit& visit) const {
    for (std::size_t i = leaf.begin; i < leaf.end; ++i) {
      const Vec3 point = {entries_[i].point[0], entries_[i].point[1], entries_[i].point[2]};
      if (box.holds(point) && !visit(entries_[i].index, point)) return false;
    }
    return true;
  }

  std::vector<Entry> entries_;
  std::vector<Bounds> bounds_;
  std::vector<Split> splits_;
};

}  // namespace geodesic::internal
