// The gas of tidally disrupted stars, as test particles: they feel the gravity of the bodies and exert none.
#pragma once

#include <memory>

#include "geodesic/physics/nbody/history.h"

namespace geodesic::internal {

struct Particle {
  int id = 0;
  const Event* origin = nullptr;  ///< The disruption that released it.
  double mass = 0;
  double time = 0;
  Vec3 position, velocity;
  int swallowed_by = -1;  ///< The id of the body that absorbed it at `time`, or −1 while it is free.
  /// Whether it has moved away from the hole that disrupted its star, and whether it has since turned back.
  bool has_left = false, has_returned = false;
  int steps = 0;
  /// The particles of one strand follow each other, in order along it. Those of a cloud have the strand −1.
  int strand = -1;
  double along_strand = 0;  ///< It runs from −1 at the end nearest the hole to 1.
};

/// Integrates the orbits of a system's debris. Each particle chooses its own steps, so the state at one time
/// does not depend on which other times were asked for.
class Debris {
 public:
  explicit Debris(std::shared_ptr<const History> history) : history_(std::move(history)) {}

  /// Returns every particle that has been released by `time`. Asking for times in rising order is fastest,
  /// because an earlier time restarts the integration.
  std::vector<Particle> at(double time);

 private:
  std::shared_ptr<const History> history_;
  double time_ = 0;
  std::size_t events_seen_ = 0;
  std::vector<Particle> particles_;  ///< Each is at the end of its last whole step before `time_`.
};

}  // namespace geodesic::internal
