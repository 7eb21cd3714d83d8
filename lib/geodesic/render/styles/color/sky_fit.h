#pragma once

#include "geodesic/base/math/chebyshev_patch.h"
#include "geodesic/render/styles/color/ray_set.h"

namespace geodesic::internal {

/// A polynomial that follows the lens over one cell of a SkyMesh.
struct SkyFit {
  /// Its components are the direction on the sky and the frequency shift.
  ChebyshevPatch patch;
  /// An estimate of how far its error can move a point of the picture, in the patch's coordinates.
  double displacement;

  /// Takes the rays through the patch's grid points. There is no fit if one of them misses the sky, if the
  /// shift varies too fast, or if a critical curve passes through the cell or close to it.
  static std::optional<SkyFit> of(std::span<const RaySet::Ray> rays);
};

}  // namespace geodesic::internal
