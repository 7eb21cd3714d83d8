// Tells from two pictures' radii alone whether their disks have the same edges.
#pragma once

#include "geodesic/verify/diff/image_pair.h"
#include "geodesic/verify/diff/tolerance.h"

namespace geodesic::internal {

/// Describes each edge of the disk that differs. An error in a ray can move an edge in the picture, but not
/// the radius at which the disk ends. The result is empty if the pair has no radii.
std::vector<std::string> changed_disk_edges(const ImagePair& pair, const Tolerance& tolerance);

}  // namespace geodesic::internal
