// Writes float pictures in other colour spaces than linear sRGB.
#pragma once

#include <string>
#include <vector>

#include "geodesic/base/image/image.h"
#include "geodesic/base/image/output_settings.h"

namespace geodesic::internal {

/// Returns the image with R, G and B, and those of each pass, multiplied by the matrix.
Image with_converted_colors(Image image, const ColorMatrix& matrix);

/// Returns an ICC profile (ICC.1:2001-04, a matrix with linear curves), for a TIFF file.
std::string linear_icc_profile(const OutputSpace& space);

/// Adds the line PRIMARIES to the header of a Radiance file.
void add_radiance_primaries(const Chromaticities& primaries, std::vector<unsigned char>& file);

}  // namespace geodesic::internal
