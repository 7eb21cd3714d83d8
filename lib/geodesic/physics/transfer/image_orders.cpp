#include "geodesic/physics/transfer/image_orders.h"

#include <utility>

#include "geodesic/base/math/bisection.h"

namespace geodesic::internal {

void ImageOrders::find_turns(const PathStep& step) {
  // This is u²z′, for z = cos θ/u.
  const auto rate_at = [&](double time) {
    return slope_at(step.n[2], time) * value_at(step.u, time) -
           value_at(step.n[2], time) * slope_at(step.u, time);
  };
  if (!std::exchange(has_started_, true)) last_rate_ = rate_at(0);
  first_order_ += static_cast<int>(std::exchange(turn_count_, 0));
  const double part = step.duration / kParts;
  for (std::size_t i = 0; i < kParts; ++i) {
    const double from = part * static_cast<double>(i);
    const double rate = rate_at(from + part);
    const auto has_turned = [&](double time) { return rate_at(time) * last_rate_ < 0; };
    if (rate * last_rate_ < 0) turns_[turn_count_++] = bisect(from, from + part, has_turned);
    if (rate != 0) last_rate_ = rate;
  }
}

}  // namespace geodesic::internal
