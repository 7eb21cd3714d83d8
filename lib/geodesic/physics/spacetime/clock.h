#pragma once

#include <cassert>

#include "geodesic/base/math/elementary.h"

namespace geodesic::internal {

/// The time that a frame shows, and the arithmetic that lets moving gas repeat seamlessly in a looping film.
/// All times are coordinate times, in M.
struct Clock {
  double now = 0;
  double loop = 0;          ///< The period of the loop, or 0 if there is none.
  double into_loop = 0;     ///< The time since the loop began.
  bool runs = false;        ///< Whether the frame belongs to a film.
  bool travel_time = true;  ///< Whether the light's travel time is taken into account.
  /// This is r + 2 ln r for a camera at r. It is subtracted from delays, so that `now` shows the same moment
  /// from any distance.
  double camera_delay = 0;

  /// Returns how long before `now` the light of a hit with this delay was emitted.
  double lag_of(double delay) const { return travel_time ? delay - camera_delay : 0; }

  /// Returns a lifetime near `natural` that fits into the loop a whole number of times.
  double lifetime_near(double natural) const {
    assert(natural > 0);
    return loop > 0 ? loop / max(round(loop / natural), 1.0) : natural;
  }

  /// A pattern is replaced by a new generation after each `life`. This wraps the generation's number so that
  /// it repeats with the loop.
  double wrapped_generation(double generation, double life) const {
    assert(life > 0);
    const double count = round(loop / life);
    return loop > 0 ? generation - count * std::floor(generation / count) : generation;
  }

  /// Returns the share of the picture that shows the time one period earlier. It rises over the last quarter
  /// of a loop, so that the loop's end matches its start.
  double cross_fade() const {
    constexpr double kFadeFraction = 0.25;
    const double fade_progress = loop > 0 ? max((into_loop / loop - 1) / kFadeFraction + 1, 0.0) : 0;
    return fade_progress * fade_progress * (3 - 2 * fade_progress);
  }

  /// Returns `value(now − lag)` with that cross-fade, for a function that is not periodic.
  template <class Value>
  auto blended(double lag, const Value& value) const {
    const double weight = cross_fade();
    return weight == 0 ? value(now - lag)
                       : (1 - weight) * value(now - lag) + weight * value(now - lag - loop);
  }
};

}  // namespace geodesic::internal
