// The kernels that compare the particles of particles.h with all the segments of a piece of a ray at once.
#pragma once

#include "geodesic/base/math/vec3.h"
#include "geodesic/physics/transfer/panel.h"

namespace geodesic::internal {

struct DiskParticle {
  Vec3 place;
  double flux;
  Vec3 velocity = {};
};

/// A piece of a ray, as straight segments between the nodes of a panel.
struct NodeChain {
  const NodePlaces& places;
  const NodeValues& lag;  ///< How long before the clock's time the light left each node.
  const NodeValues& transmittance;
  double overhang;  ///< The first and the last segment reach this fraction of their length past their nodes.
};

/// Snapshot i shows the particles `first_lag` + i·`lag_step` before the clock's time.
struct SnapshotTimes {
  double first_lag = 0;
  double lag_step = 0;  ///< It is 0 if there is only one snapshot.
  double last_index = 0;
};

/// Segment i runs from node i to node i + 1, so the last entry is unused. Each has been rotated along its
/// circular orbit to the time of the nearest snapshot. In that co-rotating frame the particles near it move
/// slowly, so they can be extrapolated linearly.
struct alignas(64) ParticleSegments {
  /// A segment covers from + s·step, for s between `first_share` and `last_share`.
  NodePlaces from, step;
  NodeValues first_share, last_share;
  NodeValues snapshot;
  /// The time from the snapshot to the emission of the light, and the angle of the rotation.
  NodeValues later, turn;
};

template <Isa kIsa>
void find_segments(const NodeChain& chain, double spin, const SnapshotTimes& times,
                   ParticleSegments& segments);

/// Adds to each segment's light the flux of every particle that passes within `radius` of it, times the
/// profile (1 − d²/radius²)² at its distance d.
template <Isa kIsa>
void add_particle_light(const ParticleSegments& segments, const DiskParticle* const* particles,
                        std::size_t count, double radius, NodeValues& light);

}  // namespace geodesic::internal
