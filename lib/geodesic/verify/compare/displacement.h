// Grades a candidate by its displacements. A pixel's displacement is its distance from the point at which the
// scene shows the same radius, azimuth and image order.
#pragma once

#include "geodesic/render/styles/scene_settings.h"
#include "geodesic/render/tracing/run.h"
#include "geodesic/verify/diff/image_pair.h"

namespace geodesic::internal {

/// The pair must have its scene's regions. There is no grade unless the scene has a thin disk, and the pair
/// has the channels radius and azimuth.
std::optional<GradedPixels> grade_pixels(const SceneSettings& scene, const ImagePair& pair, const Run& run);

}  // namespace geodesic::internal
