// Antialiases the pixels that contain an edge or a ring. It lays lines through each pixel and splits them
// wherever the rays' topology changes, so that even a ring far thinner than a pixel gets its true weight.
#pragma once

#include "geodesic/render/sampling/adaptive_sampler.h"
#include "geodesic/render/styles/color/projection.h"
#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

/// Whether a ray is known to show nothing but the shadow, or nothing but the sky. `unknown` is always safe.
enum class Coverage { shadow, sky, unknown };

/// The properties of a ray that are compared along a line to find edges.
struct EdgeSample {
  double topology;
  double ring_radius;  ///< The radius of the last hit if that lies in a ring of a medium, and otherwise 0.
  Coverage coverage;
  double ring_step = 0;      ///< The greatest change of that radius that one patch may span.
  double ring_topology = 0;  ///< The topology without the digit for the disk's direct image.
};

/// A rectangle of the picture that one ray stands for, in pixels.
struct Patch {
  /// The part of a patch's light that goes to one pixel, whose index is within its tile.
  struct Share {
    std::uint32_t pixel = 0;
    double weight = 0;
  };

  Point center;  ///< The ray passes through here. Beside an edge, this is not quite the middle.
  Point size;
  Coverage coverage;
  std::array<Share, 4> shares;
  /// These are the indices of nearby patches along x and along y, if their rays can size this one's filter.
  std::array<std::optional<std::uint32_t>, 2> neighbors = {};
};

/// Finds the edges and rings in the pixels of one face of a picture.
struct EdgeFinder {
  const Projection& projection;
  int face;
  const Tracer& outline;  ///< A tracer whose disk is only the outline of the real one.
  bool has_medium;
  bool has_jet = false;  ///< A ray that misses the disk may then still meet gas.
  bool wants_full_tent = false;

  std::vector<EdgeSample> samples_of(std::span<const Vec3> views) const;

  /// Covers the pixels with patches that contain no edge. They are weighted by a tent filter that reaches the
  /// centres of the neighbouring pixels, because a box filter would visibly alias a thin bright ring.
  /// Neighbouring pixels share the patches between their centres. Along an edge the filter is a box, unless
  /// there is a medium or a full tent is wanted.
  std::vector<Patch> patches_of(std::span<const RoughPixel> pixels) const;
};

}  // namespace geodesic::internal
