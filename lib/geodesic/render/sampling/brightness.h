// Traces points of the image plane to a single brightness value each, for the styles that have no colour.
#pragma once

#include "geodesic/physics/emitters/blackbody.h"
#include "geodesic/render/sampling/sample.h"
#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

using Sample = SampleOf<double>;

/// The disk's observed flux, summed over the image orders with their gains.
struct Brightness {
  using Value = double;

  const Tracer& tracer;
  OrderGains gains;
  /// If this is set, its intensity is used in place of the flux.
  std::optional<Blackbody> blackbody = {};
  double pixel_size = 0;  ///< Detail of a volume that is finer than this is filtered out.

  /// Converts a traced batch into the first `batch.count` samples.
  void read(const TracedBatch& batch, std::span<Sample> samples) const;
  std::vector<Sample> at(std::span<const Point> points) const;
  /// A ring that rays have missed is taken to be twice as bright as F_max, before its gain.
  Refinement refinement() const { return {.ring_brightness = 2 * gains.largest()}; }
};

}  // namespace geodesic::internal
