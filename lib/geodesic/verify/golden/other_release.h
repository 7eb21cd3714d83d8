// A release may round differently from the one before, so a golden that must match exactly can fail without
// any fault in the scene.
#pragma once

#include "geodesic/base/image/stored_image.h"
#include "geodesic/verify/golden/manifest.h"

namespace geodesic::internal {

/// Takes a case that has failed, and its golden. Returns which release made the golden and what to do about
/// it, or nothing if another release cannot be the cause.
std::optional<std::string> other_release_advice(const GoldenCase& entry, const StoredImage& golden);

}  // namespace geodesic::internal
