// The input and the output of a solver: batches of rays and of their results. Each quantity is an array of
// its own, so that SIMD kernels can load and store it directly.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "geodesic/base/math/vec3.h"

namespace geodesic::internal {

inline constexpr std::size_t kBatchSize = 128;
/// The most lanes that any kernel's vector has. Arrays are padded to a multiple of this.
inline constexpr std::size_t kWidestVector = 32;
/// A ray through a transparent disk reports at most this many hits.
inline constexpr std::size_t kMaxHitsPerRay = 16;

/// Where a ray ends. It has failed if it ran out of steps.
enum class Fate { horizon = 0, disk = 1, sky = 2, failed = 3 };

/// Viewing directions in the observer's frame, which need not be unit vectors (see Observer).
struct alignas(64) RayBatch {
  using Column = std::array<double, kBatchSize>;
  Column right, up, forward;
  std::size_t count = 0;

  std::size_t padded_count() const { return (count + kWidestVector - 1) / kWidestVector * kWidestVector; }
  Vec3 at(std::size_t ray) const { return {right[ray], up[ray], forward[ray]}; }
  void set(std::size_t ray, Vec3 view) {
    right[ray] = view.x;
    up[ray] = view.y;
    forward[ray] = view.z;
  }
  /// Fills the last vector with copies of the last ray. A batch must be padded before it is traced.
  void pad() {
    assert(count <= kBatchSize);
    for (std::size_t ray = count; ray < padded_count(); ++ray) set(ray, at(count - 1));
  }
};

/// Selects the results that take extra time to compute. Asking for one changes no bit of any other.
struct RayOutputs {
  bool azimuth = false;
  bool delay = false;
  bool sky_direction = false;
  bool inward_rate = false;  ///< Only the reference solver gives it.
};

/// How the rays ended, with one row for each ray.
struct alignas(64) RayEnds {
  using Column = RayBatch::Column;
  /// A Fate, stored as a number. A transparent disk stops no ray.
  Column fate;
  /// A code that is equal for two rays if they have the same fate, and each of their crossings of the
  /// equatorial plane is on the same side of both edges of the disk. Between two rays whose codes differ, the
  /// picture has an edge or a ring, however thin.
  Column topology;
  /// E and L of a photon whose energy at the camera is 1. Light from the sky is shifted by g = 1/E.
  Column energy, angular_momentum;
  Column sky_x, sky_y, sky_z;  ///< The unit vector along which an escaped ray leaves, if it was asked for.

  Fate fate_of(std::size_t ray) const { return static_cast<Fate>(static_cast<int>(fate[ray])); }
  Vec3 sky(std::size_t ray) const { return {sky_x[ray], sky_y[ray], sky_z[ray]}; }
  void set_sky(std::size_t ray, Vec3 direction) {
    sky_x[ray] = direction.x;
    sky_y[ray] = direction.y;
    sky_z[ray] = direction.z;
  }
};

/// The intersections with the disk, one in each row. The rows of different rays are interleaved, but those of
/// one ray run from front to back.
struct alignas(64) Hits {
  static constexpr std::size_t kCapacity = kBatchSize * kMaxHitsPerRay + kWidestVector;
  using Column = std::array<double, kCapacity>;
  Column radius, azimuth;  ///< The Boyer-Lindquist r in M, and φ in radians.
  Column delay;            ///< The light's travel time, or NaN if the solver does not compute it.
  Column inward_rate;      ///< The derivative of 1/r in Mino time, backwards along the ray.
  Column shift, flux;      ///< g and g⁴F/F_max. Most solvers leave them to `shade_hits`.
  std::array<std::uint32_t, kCapacity> ray;  ///< The ray's index in its batch.
  std::array<int, kCapacity> order;          ///< The image order: how often the ray crossed the plane before.
  std::size_t count = 0;
};

struct TracedBatch {
  RayEnds ends;
  Hits hits;
  std::size_t count = 0;
  std::size_t failed = 0;
  double length_unit = 1;  ///< The unit, in M, in which users are shown the radii and the delays.
};

}  // namespace geodesic::internal
