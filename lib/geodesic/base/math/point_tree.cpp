#include "geodesic/base/math/point_tree.h"

#include <algorithm>
#include <bit>

#include "geodesic/base/core/parallel.h"

namespace geodesic::internal {

PointTree::PointTree(const std::vector<Vec3>& points)
    : entries_(points.size()),
      splits_(std::bit_ceil(points.size() / kLeafSize + 1)),
      grandchildren_(splits_.size() / 2 + 1) {
  if (points.empty()) return;
  for (std::size_t i = 0; i < points.size(); ++i) entries_[i] = {{points[i].x, points[i].y, points[i].z}, i};
  const Subtree root = {1, 0, entries_.size()};
  const Bounds bounds = bounds_of(root);
  extent_ = length(bounds.center) + length(bounds.half_size);
  for (Subtree largest = root; largest.end - largest.begin > kScanSize; largest = largest.second_half())
    ++scanned_level_;
  build(root);
  for (std::size_t axis = 0; axis < rounded_.size(); ++axis) {
    rounded_[axis].resize(entries_.size() + kScanSize);
    std::ranges::transform(entries_, rounded_[axis].begin(),
                           [&](const Entry& entry) { return static_cast<float>(entry.point[axis]); });
  }
}

Bounds PointTree::bounds_of(const Subtree& tree) const {
  Coordinates low = entries_[tree.begin].point;
  Coordinates high = low;
  for (std::size_t i = tree.begin; i < tree.end; ++i) {
    unrolled<3>([&](auto axis) {
      low[axis] = min(low[axis], entries_[i].point[axis]);
      high[axis] = max(high[axis], entries_[i].point[axis]);
    });
  }
  const Vec3 from = {low[0], low[1], low[2]};
  const Vec3 to = {high[0], high[1], high[2]};
  return {0.5 * (from + to), 0.5 * (to - from)};
}

void PointTree::build(const Subtree& tree) {
  constexpr std::size_t kMinPointsPerThread = 1U << 12U;
  Entry* const begin = entries_.data() + tree.begin;
  Entry* const end = entries_.data() + tree.end;
  const Bounds bounds = bounds_of(tree);
  grandchildren_[tree.node / 4].set(tree.node % 4, bounds);
  if (tree.is_leaf())
    return std::sort(begin, end, [](const Entry& a, const Entry& b) { return a.index < b.index; });
  const Vec3 size = bounds.half_size;
  const std::size_t axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  Entry* const middle = &entries_[tree.second_half().begin];
  std::nth_element(begin, middle, end, [axis](const Entry& a, const Entry& b) {
    return a.point[axis] != b.point[axis] ? a.point[axis] < b.point[axis] : a.index < b.index;
  });
  splits_[tree.node] = {middle->point[axis], axis};
  const auto build_half = [&](std::size_t half) {
    build(half == 0 ? tree.first_half() : tree.second_half());
  };
  if (tree.end - tree.begin > kMinPointsPerThread) return parallel_for(2, build_half);
  build_half(0);
  build_half(1);
}

}  // namespace geodesic::internal
