// Helpers for the layers that place many items, such as stars or sprites, at random on the sky.
#pragma once

#include <algorithm>
#include <cassert>

#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/point_tree.h"
#include "geodesic/base/math/random.h"
#include "geodesic/render/sky/masks.h"

namespace geodesic::internal {

/// Returns a direction with a random longitude. `height` is the sine of its latitude, from −1 to 1.
inline Vec3 random_direction(RandomSequence& random, double height) {
  assert(abs(height) <= 1);
  const auto [sin, cos] = sincos(random.between(-kPi, kPi));
  const double across = sqrt(1 - square(height));
  return {across * sin, height, across * cos};
}

/// Returns a direction that is uniformly distributed over the sphere.
inline Vec3 random_direction(RandomSequence& random) {
  return random_direction(random, random.between(-1, 1));
}

/// Makes a tap from each item's `direction`, and calls `use(first, taps)` for each batch, in parallel.
/// `first` is the index of the batch's first item.
template <class Item, class Use>
void for_taps_at(const std::vector<Item>& items, const Use& use) {
  constexpr double kWidth = 1e-3;  // The width is fixed, so that every resolution keeps the same items.
  parallel_chunks(items.size(), SkyTaps::kCapacity, [&](std::size_t begin, std::size_t end) {
    SkyTaps taps;
    taps.count = end - begin;
    taps.width.fill(kWidth);
    for (std::size_t i = begin; i < end; ++i) taps.direction[i - begin] = items[i].direction;
    use(begin, taps);
  });
}

/// Calls `use(index, first, end)` for each item of the tree that may lie within `reach` of the taps from
/// `first` up to `end`. Each such group of neighbouring taps shares one search, and gets its items in order.
template <class Use>
void for_items_near(const SkyTaps& taps, const PointTree& tree, double reach, const Use& use) {
  constexpr std::size_t kGroup = 16;
  std::vector<std::size_t> near;
  for (std::size_t first = 0; first < taps.count; first += kGroup) {
    const std::size_t end = std::min(first + kGroup, taps.count);
    const Vec3 center = taps.direction[(first + end) / 2];
    double spread = 0;
    for (std::size_t i = first; i < end; ++i)
      spread = std::max(spread, length(taps.direction[i] - center) + 2 * taps.width[i]);
    near.clear();
    tree.for_each_within(center, spread + reach,
                         [&](std::size_t index, Vec3) { return near.push_back(index), true; });
    std::ranges::sort(near);
    for (const std::size_t index : near) use(index, first, end);
  }
}

/// Removes items at random. Each is kept with a probability equal to the masks' value in its `direction`.
template <class Item>
void thin_out(std::vector<Item>& items, const MaskStack& mask_stack, std::uint64_t seed) {
  std::vector<double> chances(items.size(), 1);
  for_taps_at(items, [&](std::size_t first, const SkyTaps& taps) {
    mask_stack.apply(taps, std::span(chances).subspan(first));
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (RandomSequence(~seed, i).unit() < chances[i]) items[kept++] = items[i];
  }
  items.resize(kept);
}

}  // namespace geodesic::internal
