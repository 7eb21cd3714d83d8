#include "geodesic/diff/missing_orders.h"

#include <fmt/core.h>

#include <algorithm>

#include "geodesic/core/text.h"

namespace geodesic::internal {
namespace {

struct OrderCounts {
  double visible = 0;
  double lost = 0;
  double wrong = 0;

  bool is_missing() const { return visible > 0 && lost >= 0.75 * visible; }
};

void count_pixel(const ImagePair& pair, const Tolerance& tolerance, int column, int row,
                 OrderCounts& counts) {
  bool visible = false;
  bool lost = false;
  bool wrong = false;
  for (const ChannelPair& channel : pair.channels) {
    const float reference = channel.reference.at(column, row);
    const float candidate = channel.candidate.at(column, row);
    if (channel.name == "order") {
      visible = true;
      lost |= candidate < 0 || candidate > reference;
      continue;
    }
    wrong |= !tolerance.accepts(difference_of(channel.quantity, reference, candidate),
                                channel.slack_at(column, row));
    if ((is_light(channel.quantity) || channel.name == "radius") && reference > 2 * tolerance.max_abs) {
      visible = true;
      lost |= candidate < reference / 4;
    }
  }
  if (!visible) return;
  counts.visible += 1;
  counts.lost += lost ? 1 : 0;
  counts.wrong += wrong ? 1 : 0;
}

Regions orders_in(const ImagePair& pair) {
  if (pair.scene) return pair.scene->regions;
  const ChannelPair* order = pair.find("order");
  if (order == nullptr) return {};
  return regions_of(pair.size, order->reference, Plane::uniform(pair.size.width, 0));
}

}  // namespace

std::optional<Cause> missing_orders(const ImagePair& pair, const Tolerance& tolerance) {
  const Regions regions = orders_in(pair);
  if (regions.empty()) return std::nullopt;
  std::array<OrderCounts, kOrderRegions> orders{};
  for (int row = 0; row < pair.size.height; ++row) {
    for (int column = 0; column < pair.size.width; ++column) {
      const std::uint8_t region = regions[pair.size.index_of(column, row)];
      if (region < kOrderRegions) count_pixel(pair, tolerance, column, row, orders[region]);
    }
  }
  std::vector<std::string> missing;
  OrderCounts rest;
  for (std::size_t order = 0; order < orders.size(); ++order) {
    if (orders[order].is_missing()) {
      missing.push_back(std::to_string(order));
    } else {
      rest.visible += orders[order].visible;
      rest.wrong += orders[order].wrong;
    }
  }
  if (missing.empty() || rest.wrong >= 0.1 * rest.visible) return std::nullopt;
  const bool one = missing.size() == 1;
  return Cause{"missing_order", fmt::format("image order{} {} {} missing", one ? "" : "s",
                                            listed(missing, "and"), one ? "is" : "are")};
}

}  // namespace geodesic::internal
