// Brings the colours of any picture file to the form in which they are compared.
#pragma once

#include "geodesic/base/image/stored_image.h"

namespace geodesic::internal {

/// Returns the image with its colour layer named R, G, B and A, and converted to what a file of its depth
/// without tags would hold. Nothing is clipped or rounded, and all other channels stay as they are. If
/// `listed` says that the file holds data in place of colours, nothing changes. What the user should know
/// goes to `notes`, which call the file by its `role`.
Image with_standard_colors(const StoredImage& stored, const std::vector<std::string>& listed,
                           const std::string& role, std::vector<std::string>& notes);

}  // namespace geodesic::internal
