#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <vector>

#include "geodesic/base/core/fields.h"

namespace geodesic::internal {

/// A factor on the brightness of each image order. The direct image is order 0. For a thin disk each further
/// crossing of the equatorial plane adds 1, and for a volume see ImageOrders. The last entry stands for all
/// higher orders.
struct OrderGains {
  static constexpr int kCount = 17;

  std::array<double, kCount> gains{};

  /// The list's last entry is repeated for the orders beyond it.
  static OrderGains of_list(const std::vector<double>& list) {
    assert(!list.empty());
    OrderGains result;
    for (std::size_t order = 0; order < result.gains.size(); ++order)
      result.gains[order] = list[std::min(order, list.size() - 1)];
    return result;
  }

  double of(int order) const { return gains[static_cast<std::size_t>(std::min(order, kCount - 1))]; }
  bool is_uniform() const { return std::ranges::count(gains, gains[0]) == kCount; }
  double largest() const { return *std::max_element(gains.begin(), gains.end()); }

  /// The same gains for this range of orders, and 0 for all others.
  OrderGains only(int first_order, int last_order) const {
    OrderGains result;
    for (int order = first_order; order <= last_order; ++order)
      result.gains.at(static_cast<std::size_t>(order)) = of(order);
    return result;
  }
};

inline Field order_gains_field(std::vector<double>& gains) {
  return list_field(
      "order_gains", gains, OrderGains::kCount,
      {.range = {0, 1e9},
       .help = "Brightness of image orders 0, 1, …; the last entry holds for all higher orders. "
               "[0, 1, 0] shows the secondary image alone."});
}

}  // namespace geodesic::internal
