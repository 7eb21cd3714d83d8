// Finds the mass unit at which a simulation has a given flux.
#pragma once

#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// Whether the scene's disk has a `total_flux` whose mass unit has not been found yet. A figure leaves that
/// to the scenes of its layers.
bool needs_mass_unit(const SceneSettings& scene);

struct SolvedScene {
  SceneSettings scene;
  /// Its picture before post-processing, if the search has already rendered that.
  std::optional<Rendering> exposure;
};

/// Returns the scene with the unit that it needs. Every frame of a film gets the unit of its first, so
/// that the flux can vary. It throws if no unit gives the flux.
SolvedScene with_mass_unit(SceneSettings scene, const RenderContext& context, Stage stage);

}  // namespace geodesic::internal
