#pragma once

#include "geodesic/physics/emitters/order_gains.h"
#include "geodesic/physics/geodesics/path.h"

namespace geodesic::internal {

/// Follows the image order along one path through a volume. Light is of order n if the ray has passed n
/// turning points of z = r cos θ since the camera.
class ImageOrders {
 public:
  /// A stretch of the present step that has one order.
  struct Stretch {
    double end;  ///< It is kNever if the order holds to the end of the step.
    double gain;
  };

  explicit ImageOrders(const OrderGains& gains) : gains_(gains), counts_(!gains.is_uniform()) {}

  /// Moves on to the path's next step. Unless the gains are uniform, no step may be left out.
  void enter(const PathStep& step) {
    if (counts_) find_turns(step);
  }

  Stretch stretch_from(double time) const {
    std::size_t passed = 0;
    while (passed < turn_count_ && turns_[passed] <= time) ++passed;
    return {passed < turn_count_ ? turns_[passed] : kNever,
            gains_.of(first_order_ + static_cast<int>(passed))};
  }

 private:
  /// Each step is searched for turning points in this many equal parts.
  static constexpr std::size_t kParts = 6;

  void find_turns(const PathStep& step);

  const OrderGains& gains_;
  bool counts_;
  int first_order_ = 0;   ///< The order at the start of the step.
  double last_rate_ = 0;  ///< It has the sign of z′ so far.
  bool has_started_ = false;
  std::array<double, kParts> turns_ = {};
  std::size_t turn_count_ = 0;
};

}  // namespace geodesic::internal
