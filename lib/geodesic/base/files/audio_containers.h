// Looks at the outer structure of Ogg, FLAC and MP4 files.
#pragma once

#include <string_view>
#include <vector>

namespace geodesic::internal {

/// Returns the links of a chained Ogg file, or the files that a FLAC file was joined from. Returns nothing if
/// `bytes` starts with neither format.
std::vector<std::string_view> chained_files(std::string_view bytes);

/// Returns whether the bytes start as an MP4, M4A or QuickTime file does.
bool is_mp4(std::string_view bytes);

/// Returns the length that an MP4 file states, or 0. It throws an Error with the cause if the file is cut
/// short, or is several files joined.
double mp4_seconds(std::string_view bytes);

}  // namespace geodesic::internal
