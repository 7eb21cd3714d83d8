#pragma once

#include <memory>
#include <vector>

#include "geodesic/render/styles/color/gas_light.h"

namespace geodesic::internal {

/// Finds the light that a jet adds along rays.
class JetLight {
 public:
  /// `tracer` and `shifts` must outlive this object.
  JetLight(std::unique_ptr<Medium> medium, const Tracer& tracer, const Shifts& shifts, PixelWidth width)
      : tracer_(tracer),
        transfer_(tracer.transfer_through(std::move(medium))),
        tint_(tint_of(transfer_.medium(), shifts)),
        width_(width) {}

  std::vector<Emission<Rgb>> along(const RaySet& set, std::span<const Footprint> footprints) const {
    return tracer_.trace_emission(transfer_, central_views(set, footprints), width_, tint_);
  }

 private:
  const Tracer& tracer_;
  Transfer transfer_;
  Tint<Rgb> tint_;
  PixelWidth width_;
};

}  // namespace geodesic::internal
