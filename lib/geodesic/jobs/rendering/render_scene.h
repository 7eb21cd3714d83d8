// Renders a scene into memory. A render has two halves: the exposure, whose pixels can be rendered in parts,
// and the post-processing, which needs the whole picture.
#pragma once

#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// Renders the scene. If a region is given, it must lie within the picture, and the result holds only its
/// pixels, with the values that they have in the whole picture.
Rendering render_region(const SceneSettings& scene, const Run& run, const std::optional<Tile>& region);
inline Rendering render_scene(const SceneSettings& scene, const Run& run) {
  return render_region(scene, run, std::nullopt);
}

/// Renders the exposure of the shard's rows, and leaves zeros in the others.
Rendering render_part(const SceneSettings& scene, const Run& run, Shard shard);

/// Post-processes a part into which the rows of all other parts have been copied.
void post_process_parts(Rendering& joined, const Run& run);

/// Returns the transform from the scene's finished picture to the values of an 8-bit or 16-bit file.
Display display_of(const SceneSettings& scene, const Image& image, const Run& run);

/// Adds the measurement (the brightness in double precision, for FITS files and the total flux) unless the
/// rendering has one. This traces the scene again, and those rays are counted too.
void add_measurement(Rendering& rendering, const Run& run);

}  // namespace geodesic::internal
