// Stores a checksum in a video's comment, so that a finished video can be told from a damaged one.
#pragma once

#include <filesystem>
#include <string>

#include "geodesic/io/video/video.h"

namespace geodesic::internal {

/// Returns the comment to encode the video with. It holds the video's mark, and room for the checksum.
std::string comment_of(const Video& video);

/// Fills in the checksum of `file`, which has just been encoded with that comment. It does nothing to a file
/// without the comment, such as a GIF.
void write_checksum(const Video& video, const std::filesystem::path& file);

/// Whether the video's file has that comment, and the checksum in it matches all other bytes of the file.
bool has_valid_checksum(const Video& video);

}  // namespace geodesic::internal
