// Polarised radiative transfer: all four Stokes parameters, with absorption, Faraday rotation and Faraday
// conversion.
#pragma once

#include <memory>
#include <span>

#include "geodesic/physics/transfer/path_walk.h"
#include "geodesic/physics/transfer/polarized_medium.h"
#include "geodesic/physics/transfer/stokes.h"

namespace geodesic::internal {

/// What a ray finds in a polarised medium, at one frequency.
struct PolarizedLight {
  /// In Jy/sr, and NaN if the ray has failed. For a distant observer, north is along the projected spin axis.
  /// For any other, only I and V have a meaning.
  Stokes light = {};
  double opacity = 0;  ///< The share of unpolarised light from behind that the medium hides.
  bool has_failed = false;
};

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
