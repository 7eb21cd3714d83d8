// Saves a capture: the four float channels that a fragment shader produced when it was run.
#pragma once

#include <span>

#include "geodesic/io/gl/capture.h"

namespace geodesic::internal {

/// Returns the linear light that a screen would give, with R, G and B taken as sRGB values and NaN as 0.
Image as_on_screen(const Image& image);

/// Encodes a capture in the format of the path. For a format of integers, pass it through as_on_screen first.
std::vector<unsigned char> encode_capture(const Image& image, const std::filesystem::path& path);

/// Throws if that file could not be written, or could not hold a capture.
void check_capture_output(const std::filesystem::path& path);

/// Writes all the files or none. EXR and TIFF keep the four floats. PNG and JPEG get what a screen would
/// show, with R, G and B taken as sRGB values.
void save_capture(const Image& image, std::span<const std::filesystem::path> paths);

}  // namespace geodesic::internal
