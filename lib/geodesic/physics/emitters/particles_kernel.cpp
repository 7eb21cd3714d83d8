#include "geodesic/base/math/lanes.h"
#include "geodesic/physics/emitters/particle_segments.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {
namespace {

constexpr NodeValues kIsFirstSegment = {1};
constexpr NodeValues kIsLastSegment = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};

/// The values at the nodes, followed by a copy of the last, so that each lane can read the next node.
template <class T>
struct PaddedNodes {
  alignas(64) std::array<double, kNodes + 1> values;

  explicit PaddedNodes(const NodeValues& nodes) {
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) store(loaded<T>(&nodes[i]), &values[i]);
    values[kNodes] = nodes[kNodes - 1];
  }
  T step_from(std::size_t i) const { return loaded<T>(&values[i + 1]) - loaded<T>(&values[i]); }
};

template <class T>
void rotate_back(const SinCos<T>& turn, std::size_t i, NodePlaces& places) {
  const T x = loaded<T>(&places.x[i]);
  const T y = loaded<T>(&places.y[i]);
  store(x * turn.cos + y * turn.sin, &places.x[i]);
  store(y * turn.cos - x * turn.sin, &places.y[i]);
}

template <class T>
void move_to_snapshots(const NodeValues& lags, double spin, const SnapshotTimes& times,
                       ParticleSegments& segments) {
  const PaddedNodes<T> lag(lags);
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const T middle = loaded<T>(&lags[i]) + 0.5 * lag.step_from(i);
    const T place = min(max(T((middle - times.first_lag) / times.lag_step), 0.0), times.last_index);
    const T later = (round(place) - place) * times.lag_step;
    const T radius2 = square(loaded<T>(&segments.from.x[i])) + square(loaded<T>(&segments.from.y[i])) +
                      square(loaded<T>(&segments.from.z[i]));
    const T angle = later * orbit_angular_velocity(spin, sqrt(sqrt(radius2)));
    store(round(place), &segments.snapshot[i]);
    store(later, &segments.later[i]);
    store(angle, &segments.turn[i]);
    const SinCos<T> turn = sincos(angle);
    rotate_back(turn, i, segments.from);
    rotate_back(turn, i, segments.step);
  }
}

}  // namespace

template <Isa kIsa>
[[gnu::flatten]] void find_segments(const NodeChain& chain, double spin, const SnapshotTimes& times,
                                    ParticleSegments& segments) {
  using T = Simd<double, kIsa>;
  for (NodeValues NodePlaces::*const axis : {&NodePlaces::x, &NodePlaces::y, &NodePlaces::z}) {
    const PaddedNodes<T> nodes(chain.places.*axis);
    for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
      store(loaded<T>(&nodes.values[i]), &(segments.from.*axis)[i]);
      store(nodes.step_from(i), &(segments.step.*axis)[i]);
    }
  }
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    store(-chain.overhang * loaded<T>(&kIsFirstSegment[i]), &segments.first_share[i]);
    store(1.0 + chain.overhang * loaded<T>(&kIsLastSegment[i]), &segments.last_share[i]);
    for (NodeValues* values : {&segments.snapshot, &segments.later, &segments.turn})
      store(T(0.0), &(*values)[i]);
  }
  if (times.lag_step > 0) move_to_snapshots<T>(chain.lag, spin, times, segments);
}

template <Isa kIsa>
[[gnu::flatten]] void add_particle_light(const ParticleSegments& segments,
                                         const DiskParticle* const* particles, std::size_t count,
                                         double radius, NodeValues& light) {
  using T = Simd<double, kIsa>;
  for (std::size_t i = 0; i < kNodes; i += kLaneCount<T>) {
    const auto at = [i](const NodeValues& values) { return loaded<T>(&values[i]); };
    const T length2 = square(at(segments.step.x)) + square(at(segments.step.y)) + square(at(segments.step.z));
    const T limit = radius * radius * length2;
    const T first = at(segments.first_share) * length2;
    const T last = at(segments.last_share) * length2;
    for (std::size_t k = 0; k < count; ++k) {
      const auto& [place, flux, velocity] = *particles[k];
      const T x = mul_add(at(segments.later), velocity.x,
                          mul_add(at(segments.turn), place.y, place.x - at(segments.from.x)));
      const T y = mul_add(at(segments.later), velocity.y,
                          mul_add(at(segments.turn), -place.x, place.y - at(segments.from.y)));
      const T z = mul_add(at(segments.later), velocity.z, place.z - at(segments.from.z));
      const T along =
          mul_add(z, at(segments.step.z), mul_add(y, at(segments.step.y), x * at(segments.step.x)));
      const T across = mul_add(mul_add(z, z, mul_add(y, y, x * x)), length2, -square(along));
      const auto passes = across < limit && along >= first && along < last;
      if (any(passes))
        store(select(passes, at(light) + flux * square(T(1.0 - across / limit)), at(light)), &light[i]);
    }
  }
}

template void find_segments<kKernelIsa>(const NodeChain&, double, const SnapshotTimes&, ParticleSegments&);
template void add_particle_light<kKernelIsa>(const ParticleSegments&, const DiskParticle* const*, std::size_t,
                                             double, NodeValues&);

}  // namespace geodesic::internal
