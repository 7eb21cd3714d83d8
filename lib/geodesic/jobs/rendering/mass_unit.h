// Finds the mass unit at which a simulation has a given flux.
#pragma once

#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// Whether the scene's disk has a `total_flux` whose mass unit has not been found yet.
bool needs_mass_unit(const SceneSettings& scene);

/// Returns the scene with that unit, if it needs one. Every frame of a film gets the unit of its first, so
/// that the flux can vary. It throws if no unit gives the flux.
SceneSettings with_mass_unit(SceneSettings scene, const RenderContext& context, Stage stage);

}  // namespace geodesic::internal
