// Polarised radiative transfer: all four Stokes parameters, with absorption, Faraday rotation and Faraday
// conversion.
#pragma once

#include <memory>
#include <span>

#include "geodesic/physics/transfer/path_walk.h"
#include "geodesic/physics/transfer/polarized_medium.h"
#include "geodesic/physics/transfer/stokes.h"

namespace geodesic::internal {

class PolarizedTransfer {
 public:
  PolarizedTransfer(std::unique_ptr<PolarizedMedium> medium, const TransferSetup& setup);

  /// Fills in one result for each ray and each of the frequencies, which are in Hz, ray by ray. A result does
  /// not depend on which other frequencies there are. For `energies`, see Transfer::integrate.
  void integrate(RayBatch rays, std::span<const double> energies, std::span<const double> frequencies,
                 std::span<PolarizedLight> results) const;

 private:
  std::unique_ptr<PolarizedMedium> medium_;
  MediumPaths paths_;
  double spin_;
};

}  // namespace geodesic::internal
