#include "geodesic/verify/diff/grade.h"

#include <fmt/core.h>

#include <cmath>

namespace geodesic::internal {

// The number of pixel centres on a thin ring varies by about its square root when the ring moves slightly.
bool OrderCoverage::is_in_place() const {
  const auto wanted = static_cast<double>(expected);
  return in_place > 0 && 2 * in_place >= found &&
         static_cast<double>(in_place) >= wanted / 2 - std::sqrt(wanted);
}

int Grade::highest_order() const {
  int highest = -1;
  for (int order = 0; const OrderCoverage& coverage : orders) {
    if (coverage.is_in_place()) {
      highest = order;
    } else if (coverage.expected >= OrderCoverage::kFewestReliable) {
      break;
    }
    ++order;
  }
  return highest;
}

std::vector<std::string> Grade::shortfalls(double max_displacement) const {
  constexpr std::size_t kLostOneIn = 100;
  if (std::isnan(p99_px)) return {"the candidate shows no disk"};
  if (p99_px >= max_displacement)
    return {fmt::format("1% of the hits are {:.3g} pixels or more out of place, and the limit is {}", p99_px,
                        max_displacement)};
  std::vector<std::string> reasons;
  for (std::size_t order = 0; order < 2; ++order) {
    if (orders[order].expected >= OrderCoverage::kFewestReliable && !orders[order].is_in_place())
      reasons.push_back(
          fmt::format("the {} image is missing or out of place", order == 0 ? "direct" : "secondary"));
  }
  if (reasons.empty() && kLostOneIn * lost > orders[0].expected + orders[1].expected)
    reasons.push_back(fmt::format("{} pixels of the disk are missing, which is more than 1% of it", lost));
  return reasons;
}

}  // namespace geodesic::internal
